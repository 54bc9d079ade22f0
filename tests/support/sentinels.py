"""A primary, its replica and three sentinels, on loopback."""

from contextlib import ExitStack

import redis

from tests.support.servers import Redis, redis_program
from tests.support.waiting import until

SERVICE = "games"


class Sentinel(Redis):
    def __init__(self, folder, primary_port, *lines):
        super().__init__(folder)
        watch = [f"monitor {SERVICE} 127.0.0.1 {primary_port} 2"]
        watch += [f"down-after-milliseconds {SERVICE} 1000", f"failover-timeout {SERVICE} 3000"]
        place = [f"port {self.port}", "bind 127.0.0.1", f"dir {folder}"]
        text = "\n".join([*place, *(f"sentinel {line}" for line in watch), *lines])
        (folder / "sentinel.conf").write_text(text + "\n")

    def start(self):
        self._launch([redis_program(), str(self.folder / "sentinel.conf"), "--sentinel"])
        return self.wait_until_ready()


class Replicated(ExitStack):
    """With a `password`, Redis has that one, and the sentinels have it backwards."""

    def __init__(self, folder, *options, password=None):
        super().__init__()
        self._password = password
        options += ("--repl-diskless-sync-delay", 0)
        guard, lines = (), ()
        if password:
            guard = "--requirepass", password, "--masterauth", password
            lines = f"sentinel auth-pass {SERVICE} {password}", f"requirepass {password[::-1]}"
        self.primary, self.replica = (Redis(folder / name, *options, *guard) for name in "ab")
        self.sentinels = [Sentinel(folder / f"s{n}", self.primary.port, *lines) for n in range(3)]
        places = ",".join(f"127.0.0.1:{sentinel.port}" for sentinel in self.sentinels)
        self.url = f"redis+sentinel://{places}/{SERVICE}"
        if password:
            self.url = (
                self.url.replace("//", f"//:{password}@") + f"/2?sentinel_password={password[::-1]}"
            )

    def __enter__(self):
        super().__enter__()
        try:
            for process in (self.primary, self.replica, *self.sentinels):
                self.callback(lambda process=process: process.process and process.kill())
            self.primary.start()
            self._replicate()
            for sentinel in self.sentinels:
                sentinel.start()
            self._until_ready()
        except BaseException:
            self.close()
            raise
        return self

    def run(self, process, *command):
        password = self._password and self._password[:: -1 if process in self.sentinels else 1]
        with redis.Redis(
            "127.0.0.1", process.port, password=password, protocol=2, decode_responses=True
        ) as client:
            return client.execute_command(*command)

    def kill_primary(self):
        """Once the replica has every write, since a failover loses those that it lacks."""
        self.run(self.primary, "CLIENT", "PAUSE", 30_000, "WRITE")
        written = self._replication(self.primary)["master_repl_offset"]
        until(lambda: self._replication(self.replica)["master_repl_offset"] >= written)
        self.primary.kill()

    def await_promotion(self):
        until(lambda: self._replication(self.replica)["role"] == "master", 60, "a promotion")
        self.primary, self.replica = self.replica, self.primary

    def revive(self):
        """Start the old primary as the replica."""
        self._replicate()
        self._until_ready()

    def _replicate(self):
        options = self.replica.options
        self.replica.options += ("--replicaof", "127.0.0.1", self.primary.port)
        self.replica.start().options = options
        until(lambda: self._replication(self.replica)["master_link_status"] == "up")

    def _replication(self, process):
        return self.run(process, "INFO", "replication")

    def _until_ready(self):
        def knows_all(sentinel):
            state, replicas = (
                self.run(sentinel, f"SENTINEL {ask}", SERVICE) for ask in ("MASTER", "SLAVES")
            )
            healthy = [
                r["port"]
                for r in replicas
                if r["flags"] == "slave" and r["master-link-status"] == "ok"
            ]
            return (state["port"], state["num-other-sentinels"], healthy) == (
                self.primary.port,
                2,
                [self.replica.port],
            )

        until(lambda: all(map(knows_all, self.sentinels)), 60, "the sentinels to know everybody")
