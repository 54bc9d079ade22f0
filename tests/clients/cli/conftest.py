import pytest
from click.testing import CliRunner

from wordrace_cli.main import main


@pytest.fixture
def wordrace(server, monkeypatch):
    """Run a command on the shared server, check its exit status, and give what it printed."""
    monkeypatch.setenv("WORDRACE_SERVER", server.url)
    monkeypatch.setenv("LOGNAME", "ada")

    def wordrace(*arguments, input=None, status=0):
        result = CliRunner().invoke(main, arguments, input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return wordrace
