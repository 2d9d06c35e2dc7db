"""A real Sentinel group and a real Cluster, with passwords and TLS, each losing a primary in mid-game."""

from contextlib import ExitStack, suppress
from urllib.parse import quote

import pytest
import redis
import trustme

from slovesa_game.games import keys
from tests.support import processes
from tests.support.playing import Match, fresh_key, streamed_events

pytestmark = pytest.mark.slow

PASSWORD, SENTINEL_PASSWORD = "p@ss/word,1", "another"


class Servers(ExitStack):
    def __init__(self, folder):
        super().__init__()
        authority = trustme.CA()
        self.authority, self._certificate = folder / "authority.pem", folder / "server.pem"
        authority.cert_pem.write_to_path(self.authority)
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(self._certificate)

    def add(self, *flags, password=PASSWORD):
        tls = ["--tls-cert-file", self._certificate, "--tls-key-file", self._certificate]
        tls += ["--tls-ca-cert-file", self.authority, "--tls-auth-clients", "no", "--tls-replication", "yes"]
        login = {"password": password, "ssl": True, "ssl_ca_certs": self.authority}
        return self.enter_context(processes.RedisServer(*tls, "--requirepass", password, *flags, **login))

    def add_store(self, *flags):
        return self.add("--masterauth", PASSWORD, "--repl-diskless-sync-delay", 0, *flags)

    def url(self, shape, servers, rest=""):
        hosts = ",".join(f"127.0.0.1:{each.port}" for each in servers)
        return f"rediss+{shape}://:{quote(PASSWORD, safe='')}@{hosts}{rest}ssl_ca_certs={self.authority}"


def is_in_step(replica):
    return replica.client.info("replication").get("master_link_status") == "up"


def sentinel_group(servers):
    """Its URL, and a function that gives the primary which holds a key."""
    primary = servers.add_store()
    replica = servers.add_store("--replicaof", "127.0.0.1", primary.port)
    processes.wait_for(lambda: is_in_step(replica), "the replica")
    sentinels = [servers.add("--sentinel", password=SENTINEL_PASSWORD) for _ in range(3)]
    for client in (each.client for each in sentinels):
        client.sentinel_monitor("games", "127.0.0.1", primary.port, 2)
        for setting in {
            "auth-pass": PASSWORD,
            "down-after-milliseconds": 1000,
            "failover-timeout": 3000,
        }.items():
            client.sentinel_set("games", *setting)

    def knows_all(sentinel):
        group = sentinel.client.sentinel_master("games", return_responses=True)
        return (group["num-slaves"], group["num-other-sentinels"]) == (1, 2)

    processes.wait_for(lambda: all(map(knows_all, sentinels)), "the sentinels to meet")
    return servers.url(
        "sentinel", sentinels, f"/games?sentinel_password={SENTINEL_PASSWORD}&"
    ), lambda _: primary


def cluster(servers):
    flags = ["--cluster-enabled", "yes", "--tls-cluster", "yes", "--cluster-node-timeout", 2000]
    nodes = [servers.add_store(*flags) for _ in range(6)]
    primaries, replicas, share = nodes[:3], nodes[3:], 16384 // 3 + 1
    for number, node in enumerate(primaries):
        node.client.cluster("addslots", *range(16384)[number * share : (number + 1) * share])
    for node in nodes[1:]:
        node.client.cluster("meet", "127.0.0.1", nodes[0].port)

    def follows(replica, primary):
        with suppress(redis.ResponseError):  # until gossip has told it of that node
            return replica.client.cluster("replicate", primary.client.cluster("myid"))

    def knows_all(node):
        roles = [each["flags"] for each in node.client.cluster("nodes").values()]
        return node.client.cluster("info")["cluster_state"] == "ok" and sum("slave" in x for x in roles) == 3

    for pair in zip(replicas, primaries, strict=True):
        processes.wait_for(lambda pair=pair: follows(*pair), "the nodes to meet")
    processes.wait_for(lambda: all(map(is_in_step, replicas)) and all(map(knows_all, nodes)), "the cluster")
    return servers.url("cluster", primaries, "?"), lambda key: primaries[
        nodes[0].client.cluster("keyslot", key) // share
    ]


def patiently(call):
    return processes.wait_for(lambda: (answer := call()).status_code != 503 and [answer], "the store")[0]


@pytest.mark.parametrize("set_up", [sentinel_group, cluster])
def test_a_game_goes_on_after_its_primary_is_killed(set_up, tmp_path, lexicon_api):
    with Servers(tmp_path) as servers:
        url, primary_of = set_up(servers)
        service = servers.enter_context(processes.game_api(url, lexicon_api.url, "--rate-limit", 100_000))
        servers.enter_context(processes.worker(url, lexicon_api.url))
        api = service.client
        waiting = {Match(api, players=[{"name": "Аня"}, {}], listed=True).id for _ in range(10)}
        primary = primary_of(keys.BOTS_CHANNEL)  # it holds the worker's subscription, and the game too
        matches = (Match(api, kind="balda", players=[{"name": "Аня"}, {"bot": "easy"}]) for _ in range(99))
        match = next(each for each in matches if primary_of(keys.game(each.id)) is primary)
        stream = streamed_events(match.stream())
        while (game := match.take_turn())["version"] < 4 or game["turn"] != 0:
            pass
        move, key = match.best_move(0), fresh_key()
        acknowledged = match.move(0, move, key).json()["event"]

        offset = primary.client.info("replication")["master_repl_offset"]
        processes.wait_for(
            lambda: primary.client.info("replication")["slave0"]["offset"] >= offset, "the copy"
        )
        primary.kill()

        assert patiently(lambda: match.move(0, move, key)).json()["event"] == acknowledged
        assert {game["id"] for game in patiently(lambda: api.get("/v1/games")).json()["games"]} == waiting
        assert match.play_out()["result"]["winners"]
        assert list(stream) == match.events()
        assert api.post("/v1/referee/game", json=match.get("/record").json()).json()["legal"]
        assert api.get("/readyz").ok
        assert PASSWORD not in service.log()


def test_a_server_whose_certificate_is_not_trusted_is_not_used(tmp_path, lexicon_api):
    with Servers(tmp_path) as servers:
        url = f"rediss://:{quote(PASSWORD, safe='')}@127.0.0.1:{servers.add().port}"
        with processes.game_api(url, lexicon_api.url) as service:
            assert service.client.get("/readyz").status_code == 503
            assert "CERTIFICATE_VERIFY_FAILED" in service.log()
        with processes.game_api(f"{url}?ssl_ca_certs={servers.authority}", lexicon_api.url) as service:
            assert service.client.get("/readyz").ok
