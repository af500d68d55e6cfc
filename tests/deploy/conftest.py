import re
import subprocess
import time
from contextlib import ExitStack

import httpx2
import pytest

from tests.deploy.shipped import NGINX_CONF, REPLICAS
from tests.support.instances import free_port
from tests.support.programs import program
from tests.support.served import Served


class Nginx(Served):
    def __init__(self, process, log_file, port):
        super().__init__(process, log_file)
        self.url = f"http://127.0.0.1:{port}"
        self.endpoint = f"{self.url}/mcp"

    def wait_until_up(self):
        deadline = time.monotonic() + 60
        while True:
            try:
                return httpx2.get(f"{self.url}/healthz", trust_env=False, timeout=60)
            except httpx2.ConnectError:
                assert self.process.poll() is None and time.monotonic() < deadline, self.log
                time.sleep(0.02)

    def attempts(self):
        """For each finished MCP request, the (port, status) of every replica that nginx tried."""
        return [
            list(zip(map(int, re.findall(r":(\d+)", replicas)), statuses.split(", "), strict=True))
            for replicas, statuses in re.findall(r' /mcp .* replica="(127.*)" answered="(.*)"', self.log)
        ]


@pytest.fixture
def nginx(tmp_path):
    """`nginx(port, port)` runs the shipped configuration, with only its addresses and paths changed."""
    binary = program("nginx", "Install it (apt-get install nginx), and add /usr/sbin to PATH.")

    def start(*replica_ports):
        port, conf, log = free_port(), NGINX_CONF, tmp_path / "nginx.log"
        changes = {"/tmp/": f"{tmp_path}/", "listen 8080;": f"listen 127.0.0.1:{port};"}
        for name, replica_port in zip(REPLICAS, replica_ports, strict=True):
            changes[f"server {name}:8787 "] = f"server 127.0.0.1:{replica_port} "
        for shipped, local in changes.items():
            assert shipped in conf
            conf = conf.replace(shipped, local)
        (tmp_path / "nginx.conf").write_text(conf, "utf-8")
        command = [binary, "-e", "stderr", "-p", tmp_path, "-c", "nginx.conf", "-g", "daemon off;"]
        with log.open("ab") as output:
            proxy = Nginx(subprocess.Popen(command, stdout=output, stderr=output), log, port)
        running.callback(proxy.stop)
        proxy.wait_until_up()
        return proxy

    with ExitStack() as running:
        yield start
