import pytest
import redis

from wordrace_server.local_redis.embedded import embedded_redis
from wordrace_server.settings import StartupError


def test_a_save_that_fails_is_reported(tmp_path):
    (folder := tmp_path / "data").mkdir()
    with pytest.raises(StartupError, match="not saved"), embedded_redis(folder / "f", "p:") as url:
        folder.rmdir()
        redis.Redis.from_url(url, protocol=2).persist("p:{0}:game:A")
