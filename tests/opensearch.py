"""A real OpenSearch on loopback, for the search walk-through and its benchmark."""

import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import requests
from web_servers import free_port, running

# Where .ci/install-packages puts conda-forge's build.
PREFIX = Path(os.environ.get("OPENSEARCH_PREFIX") or "/opt/pnames/opensearch")
HOME = PREFIX / "libexec/opensearch"


@contextmanager
def opensearch():
    """Yields the variables that docs/for-search-engineers.md uses."""
    assert HOME.is_dir(), f"no OpenSearch in {PREFIX}; run .ci/install-packages"
    # Not in pytest's folder, which only its owner may enter: the server refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as temporary:
        folder, port = Path(temporary), free_port()
        config = shutil.copytree(HOME / "config", folder / "config")
        if user:
            for path in folder, *folder.rglob("*"):
                shutil.chown(path, user)
        # The default options write a log into the installation.
        options = (config / "jvm.options").read_text().replace("logs/", f"{folder}/")
        (config / "jvm.options").write_text(options + "\n-XX:TieredStopAtLevel=1\n")
        settings = {
            "discovery.type": "single-node",
            "network.host": "127.0.0.1",
            "http.port": port,
            "transport.port": 0,
            "path.data": folder / "data",
            "path.logs": folder / "logs",
            "cluster.routing.allocation.disk.threshold_enabled": "false",
        }
        command = [
            HOME / "bin/opensearch",
            *(f"-E{key}={value}" for key, value in settings.items()),
        ]
        variables = {"OPENSEARCH_PATH_CONF": str(config), "OPENSEARCH_TMPDIR": temporary}
        variables["OPENSEARCH_JAVA_HOME"] = str(PREFIX / "lib/jvm")
        with running(command, port, folder, user, **variables) as url:
            call("GET", f"{url}/_cluster/health?wait_for_status=yellow&wait_for_events=languid")
            yield {"OPENSEARCH": url, "OPENSEARCH_PATH_CONF": str(config)}


def call(method, url, body=None):
    """The reply to a request whose body is JSON already."""
    with requests.Session() as session:
        session.trust_env = False  # no proxy
        headers = {"Content-Type": "application/json"}
        reply = session.request(method, url, data=body, headers=headers, timeout=600)
    assert reply.ok, reply.text[:2000]
    return reply.json()
