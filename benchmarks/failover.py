"""Three local nodes and one replica. Under load, the cluster manager is killed. No query may fail."""

import shutil
import sys

import requests

from versewise.api import local_server, open_library, push_library

from load import loaded

PORTS = (9241, 9242, 9243)


def main() -> None:
    servers = {f"node-{port}": local_server(port) for port in PORTS}
    shared = {"discovery.seed_hosts": ",".join(f"127.0.0.1:{port + 100}" for port in PORTS), "cluster.name": "failover"}
    shared["cluster.initial_cluster_manager_nodes"] = ",".join(servers)
    try:
        for name, server in servers.items():
            server.start(heap="768m", settings=shared | {"node.name": name, "transport.port": str(server.port + 100)})
        for server in servers.values():
            server.wait()
        urls = [server.url for server in servers.values()]
        requests.get(f"{urls[0]}/_cluster/health?wait_for_nodes=3&timeout=120s", timeout=130).raise_for_status()
        push_library("lds", opensearch=",".join(urls), shards=3, replicas=1)
        manager = requests.get(f"{urls[0]}/_cat/cluster_manager?h=node", timeout=30).text.strip()
        with loaded(open_library("lds", opensearch=",".join(urls)), clients=4) as load:
            load.wait_for(40)
            servers[manager].process().kill()
            load.wait_for(160)
    finally:
        for server in servers.values():
            server.down()
            shutil.rmtree(server.node, ignore_errors=True)
    print(f"{len(load.seconds)} answered, {len(load.failures)} failed; the slowest took {max(load.seconds):.1f} s")
    sys.exit(load.failures[0] if load.failures else 0)


if __name__ == "__main__":
    main()
