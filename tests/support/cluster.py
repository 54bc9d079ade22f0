"""A real Redis Cluster on loopback, whose slots a test can move a step at a time."""

import redis
from redis.crc import key_slot

from tests.support.ports import free_port
from tests.support.servers import Redis
from tests.support.waiting import until

SLOTS = 16384


class Cluster:
    """`with Cluster(folder) as cluster:` gives three primaries. `options` go to each of them."""

    def __init__(self, folder, *options, password=None):
        self._folder = folder
        self._options = (*options, *(("--requirepass", password) if password else ()))
        self._password = password
        self._buses = {}
        self.nodes = [self._node(number) for number in range(3)]
        self.url = self.nodes[0].url

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.stop()
            raise

    def __exit__(self, *_):
        self.stop()

    def start(self):
        for number, node in enumerate(self.nodes):
            node.start()
            first, last = number * SLOTS // 3, (number + 1) * SLOTS // 3 - 1
            self.run(node, "CLUSTER", "ADDSLOTSRANGE", first, last)
            self.run(node, "CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        for number, node in enumerate(self.nodes):
            for other in self.nodes[:number]:
                self._meet(node, other)
        until(self.healthy, what="the cluster to form")
        return self

    def stop(self):
        for node in self.nodes:
            node.stop()

    def healthy(self):
        return all(b"state:ok" in self.run(node, "CLUSTER", "INFO") for node in self.nodes)

    def run(self, node, *command):
        """One node's own, unparsed reply."""
        pool = redis.ConnectionPool.from_url(node.url, password=self._password, protocol=2)
        connection = pool.make_connection()
        try:
            connection.send_command(*command)
            return connection.read_response()
        finally:
            connection.disconnect()

    def keys(self, pattern):
        return [key.decode() for node in self.nodes for key in self.run(node, "KEYS", pattern)]

    def owner(self, key):
        slot = key_slot(key.encode())
        ranges = self.run(self.nodes[0], "CLUSTER", "SLOTS")
        port = next(primary[1] for first, last, primary, *_ in ranges if first <= slot <= last)
        return next(node for node in self.nodes if node.port == port)

    def begin_move(self, key):
        """Mark the slot of `key` as on its way to the next primary. No key has gone yet."""
        source = self.owner(key)
        target = self.nodes[(self.nodes.index(source) + 1) % len(self.nodes)]
        return Move(self, key_slot(key.encode()), source, target)

    def move(self, key):
        self.begin_move(key).finish()

    def _node(self, number):
        bus = free_port()
        cluster = ("--cluster-enabled", "yes", "--cluster-port", bus)
        node = Redis(self._folder / f"redis{number}", *cluster, *self._options)
        self._buses[node] = bus
        return node

    def _meet(self, node, other):
        self.run(node, "CLUSTER", "MEET", "127.0.0.1", other.port, self._buses[other])


class Move:
    """The steps of `redis-cli --cluster reshard`, for one slot."""

    def __init__(self, cluster, slot, source, target):
        self._cluster, self._run = cluster, cluster.run
        self.slot, self.source, self.target = slot, source, target
        self._target_id = self._run(target, "CLUSTER", "MYID")
        source_id = self._run(source, "CLUSTER", "MYID")
        self._run(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", source_id)
        self._run(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", self._target_id)

    def carry(self, *keys):
        password = self._cluster._password
        auth = ("AUTH", password) if password else ()
        place = ("127.0.0.1", self.target.port, "", 0, 5000)
        self._run(self.source, "MIGRATE", *place, *auth, "KEYS", *keys)

    def finish(self):
        while keys := self._run(self.source, "CLUSTER", "GETKEYSINSLOT", self.slot, 100):
            self.carry(*keys)
        for node in dict.fromkeys([self.target, self.source, *self._cluster.nodes]):
            self._run(node, "CLUSTER", "SETSLOT", self.slot, "NODE", self._target_id)
