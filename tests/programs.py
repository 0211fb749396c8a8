"""Real PostgreSQL, PgBouncer, Redis and nginx, each private to a test, on loopback."""

import os
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from .servers import ROOT, eventually, free_port, need


def is_root():
    return hasattr(os, "geteuid") and os.geteuid() == 0


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


def postgres_program(name):
    """Debian keeps PostgreSQL's programs off the PATH."""
    found = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return found[-1] if found else need(name)


class Program:
    """Use as a context manager. `stop` and `start` keep the port, as a restart would."""

    options = {}
    stop_signal = signal.SIGTERM

    def is_ready(self):
        return listens(self.port)

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL, **self.options)
        eventually(lambda: self.process.poll() is not None or self.is_ready())
        assert self.process.poll() is None
        return self

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(30)

    @contextmanager
    def away(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    __enter__ = start

    def __exit__(self, *exception):
        self.stop()


class Redis(Program):
    def __init__(self, folder):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.command = [need("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port)]
        self.command += ["--save", "", "--dir", folder]


class Postgres(Program):
    stop_signal = signal.SIGQUIT  # as in a crash: it recovers from its log on the next start

    def __init__(self, fsync="off"):
        initdb, self.port = postgres_program("initdb"), free_port()
        self.url = f"postgres://manita@127.0.0.1:{self.port}/postgres"
        self.folder = Path(tempfile.mkdtemp(prefix="manita-postgres-"))
        self.options = {"cwd": self.folder}
        if is_root():  # which PostgreSQL refuses to be
            shutil.chown(self.folder, "nobody")
            self.options["user"] = "nobody"
        setup = "-D data -A trust -U manita -E UTF8 --no-locale --no-sync"
        subprocess.run([initdb, *setup.split()], check=True, capture_output=True, **self.options)
        self.command = [postgres_program("postgres"), "-D", "data", "-p", str(self.port)]
        self.command += [
            "-h",
            "127.0.0.1",
            "-k",
            "",
            "-c",
            f"fsync={fsync}",
            "-c",
            "log_min_messages=fatal",
        ]

    def is_ready(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True

    def run(self, statement):
        with psycopg.connect(self.url, autocommit=True) as admin:
            admin.execute(statement)

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)


class PgBouncer(Program):
    """It offers one database under the name of each way of pooling, such as `session`."""

    stop_signal = signal.SIGKILL  # it would wait for its clients

    def __init__(self, postgres, name):
        self.port, self.options = free_port(), postgres.options
        self.url = f"postgres://manita@127.0.0.1:{self.port}"
        server = f"host=127.0.0.1 port={postgres.port} dbname={name} user=manita"
        lines = ["[databases]"]
        lines += [f"{mode} = {server} pool_mode={mode}" for mode in ("session", "transaction")]
        lines += ["[pgbouncer]", "listen_addr = 127.0.0.1", f"listen_port = {self.port}"]
        lines += ["unix_socket_dir =", "auth_type = any"]
        (postgres.folder / "pgbouncer.ini").write_text("\n".join(lines))
        self.command = [shutil.which("/usr/sbin/pgbouncer") or need("pgbouncer")]
        self.command += ["--quiet", "pgbouncer.ini"]


class Nginx(Program):
    """The committed configuration, with this test's ports and certificate."""

    def __init__(self, folder):
        self.folder = folder
        self.port, self.plain_port = free_port(), free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.command = [need("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]
        self.command += ["-g", "daemon off;"]
        key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem"
        request = f"req -x509 {key} -out fullchain.pem"
        name = "-subj /CN=manita -addext subjectAltName=IP:127.0.0.1"
        command = [need("openssl"), *request.split(), *name.split()]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        self.trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
        # Over TLS 1.3, about one in 300 of the threaded socket client's handshakes hangs.
        self.trust.maximum_version = ssl.TLSVersion.TLSv1_2

    def protocol_for_browsers(self):
        offer = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        offer.set_alpn_protocols(["h2", "http/1.1"])
        plain = socket.create_connection(("127.0.0.1", self.port))
        with offer.wrap_socket(plain, server_hostname="127.0.0.1") as connection:
            return connection.selected_alpn_protocol()

    def before(self, server):
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {self.folder}/{kind};" for kind in kinds)
        text = (ROOT / "deploy/nginx.conf").read_text()
        ipv6 = "" if has_ipv6() else "# "
        for theirs, ours in {
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "listen [::]:80": f"{ipv6}listen [::1]:{self.plain_port}",
            "listen [::]:443": f"{ipv6}listen [::1]:{self.port}",
            "http://manita:8000": server.url,
            "/etc/letsencrypt/live/manita": str(self.folder),
            "/run/": f"{self.folder}/",
            "http {": "http {" + scratch,
        }.items():
            assert theirs in text
            text = text.replace(theirs, ours)
        (self.folder / "nginx.conf").write_text(text)
        return self
