"""Running what docker-compose.yml says. Each container is a process with a loopback address of its own.

Only addresses and paths are changed in the commands, the settings and the proxy's configuration.
"""

import json
import random
import re
import shutil
import subprocess
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

from dnslib import QTYPE, RR, A
from dnslib.server import BaseResolver, DNSLogger, DNSServer

from slovesa.redis_program import find_redis
from tests.support import processes
from tests.support.contract import ROOT
from tests.support.docker.image import Image, base_python, unprivileged

TOOLS = ROOT / ".tools" / "deploy" / "bin"


def compose_config(**variables):
    command = [TOOLS / "docker-compose", "config", "--format", "json"]
    run = subprocess.run(command, cwd=ROOT, env=processes.clean_environment(**variables), capture_output=True)
    assert (run.returncode, run.stderr) == (0, b"")
    return json.loads(run.stdout)


class Container(processes.Process):
    def __init__(self, command, env, probe, address):
        super().__init__(command, env)
        self.folder.chmod(0o1777)  # its /tmp
        self.address = address
        self._probe = [part.replace("127.0.0.1", address) for part in probe[1:]]

    def is_ready(self):
        env = self.env | {"no_proxy": "*"}
        return subprocess.run(self._probe, env=env, capture_output=True).returncode == 0


class Compose(ExitStack, BaseResolver):
    def __init__(self, **variables):
        super().__init__()
        self.services = compose_config(**variables)["services"]
        self.containers = defaultdict(list)
        subnet = ".".join(map(str, [127, *random.SystemRandom().sample(range(1, 255), 2)]))
        self._addresses = (f"{subnet}.{number}" for number in range(2, 255))
        self._dns_port = processes.free_port()
        self.image = cache(lambda dockerfile: Image(dockerfile, self._folder / Path(dockerfile).stem))

    def __enter__(self):
        with ExitStack() as on_failure:
            on_failure.push(self)
            self._folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="slovesa-images-")))
            self._folder.chmod(0o755)
            dns = DNSServer(self, "127.0.0.1", self._dns_port, logger=DNSLogger(logf=lambda line: None))
            dns.start_thread()
            self.callback(dns.stop)
            needs = {name: service.get("depends_on", ()) for name, service in self.services.items()}
            for name in TopologicalSorter(needs).static_order():
                for _ in range(self.services[name].get("deploy", {}).get("replicas", 1)):
                    self.add(name)
            on_failure.pop_all()
        return self

    def resolve(self, request, handler):
        reply, name = request.reply(), str(request.q.qname).rstrip(".")
        for container in self.containers.get(name, ()):
            reply.add_answer(RR(request.q.qname, QTYPE.A, rdata=A(container.address), ttl=600))
        return reply

    def add(self, name):
        """Start one more container of a service, and wait for its health check."""
        service, address = self.services[name], next(self._addresses)
        command = [*(service["entrypoint"] or ()), *(service["command"] or ())]
        env = {"PATH": f"{TOOLS}:{find_redis().parent}:/usr/bin:/bin"}
        if "build" in service:
            image = self.image(service["build"]["dockerfile"])
            command, env = command or image.command, image.env | service.get("environment", {})
            env = {key: self._addressed(value, address) for key, value in env.items()}
        container = Container(command, env, service["healthcheck"]["test"], address)
        if "build" in service:
            container.user = image.user and unprivileged(base_python())
        elif name == "redis":
            container.command += ["--bind", address]
        else:
            container.user = unprivileged(TOOLS / "nginx")
            self._mount_configuration(container, *service["volumes"])
        self.containers[name].append(container)
        return self.enter_context(container)

    def _addressed(self, value, own):
        value = re.sub(r"(?<=//)[\w-]+", lambda name: self.containers[name[0]][0].address, value)
        return value.replace("0.0.0.0", own)

    def _mount_configuration(self, proxy, volume):
        folder = shutil.copytree(volume["source"], proxy.folder / "proxy")
        proxy.command = [part.replace(volume["target"], str(folder)) for part in proxy.command]
        text = (folder / "nginx.conf").read_text(encoding="utf-8")
        text = text.replace("/tmp/", f"{proxy.folder}/").replace("listen ", f"listen {proxy.address}:")
        text = text.replace("127.0.0.11", f"127.0.0.1:{self._dns_port}")
        # Only nginx that is started by root reads this, and conda-forge's would look for a group `nobody`.
        (folder / "nginx.conf").write_text("user root;\n" + text, encoding="utf-8")
