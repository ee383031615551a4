"""A run's network. The only servers are those that the tests start, on loopback."""

import socket
import subprocess
import sys
import textwrap

import pytest

from registry_tools.execution.containment import choosing
from registry_tools.execution.containment.diverting import own_addresses
from registry_tools.support.errors import RegtoolError
from tests.execution.containing import (
    CONTAINED,
    DIVERTING,
    WAYS,
    after,
    containment,
    make,
    on_linux,
    python,
    run,
)
from tests.execution.containing import project as project

pytestmark = on_linux


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]


@pytest.mark.parametrize("way", CONTAINED)
def test_a_server_outside_is_reached_only_when_allowed(way, port):
    program = python(f"import socket; socket.create_connection(('127.0.0.1', {port}))")
    cut_off, allowed = run(way, *program), run(way, *program, allow_network=True)
    assert (cut_off.status, allowed.status) == (1, 0)
    assert "--allow-network" in cut_off.layer.network_hint(cut_off.stderr)
    assert allowed.layer.network_hint(cut_off.stderr) is None


@pytest.mark.parametrize("way", ["diverted", "refused"])
@pytest.mark.parametrize("call", ["urllib.request.urlopen", "requests.get", "httpx.get"])
def test_a_library_that_fails_for_the_network_gets_the_hint(way, call, port, monkeypatch):
    module = call.rpartition(".")[0]
    monkeypatch.setenv("no_proxy", "*")
    done = run(way, *python(f"import {module}; {call}('http://127.0.0.1:{port}', timeout=5)"))
    assert "--allow-network" in done.layer.network_hint(done.stderr)


def test_the_hint_is_for_failures_of_the_network_only():
    done = run("refused", *python("open('connection', 'w')"))
    lookup = "socket.gaierror: [Errno -3] Temporary failure in name resolution\n"
    hub = "OSError: We couldn't connect to 'https://hub.invalid' to load the files\n"
    errors = [lookup, hub, done.stderr, lookup + "step\n" * 100 + "ValueError: x", ""]
    hinted = [done.layer.network_hint(each) is not None for each in errors]
    assert hinted == [True, True, False, False, False]


@pytest.mark.parametrize("way", DIVERTING)
def test_the_machines_name_and_addresses_lead_to_the_run_itself(way):
    make({"hosts": "192.0.2.7 node7.cluster.invalid\n"})
    program = python("""
        import socket, sys
        assert [name for _, name in socket.if_nameindex() if name.startswith("e")] == []
        server = socket.create_server(("", 0))
        for host in ("localhost", "node7", socket.gethostname(), socket.getfqdn(), *sys.argv[1:]):
            print(socket.create_connection((host, server.getsockname()[1])).getpeername()[0])
    """)
    naming = after("hostname node7.cluster.invalid; mount --bind hosts /etc/hosts", "u")
    done = run(way, *program, *own_addresses(), before=naming)
    assert (done.stderr, done.changes) == ("", {})
    assert done.stdout.split() == ["127.0.0.1"] * 4 + own_addresses()


def test_torchrun_with_gloo_works_on_a_machine_that_only_dns_knows(monkeypatch):
    ranks = """
        import torch, torch.distributed as dist
        dist.init_process_group("gloo")
        dist.all_reduce(total := torch.tensor(dist.get_rank() + 1))
        open(f"rank{dist.get_rank()}", "w").write(str(total.item()))
        dist.destroy_process_group()
    """
    make({"ranks.py": textwrap.dedent(ranks)})
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "ib0")
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--nproc-per-node=2"]
    naming = after("hostname node7.cluster.invalid", "u")
    done = run("diverted for a user", *torchrun, "ranks.py", before=naming)
    assert (done.status, done.changes) == (0, {"rank0": b"3", "rank1": b"3"}), done.stderr


def test_a_root_who_may_not_set_up_a_network_is_told_the_flag():
    containment("diverted")
    program = python("""
        from registry_tools.execution.containment.choosing import choose_containment
        print(choose_containment().notice)
    """)
    limited = [*after("true"), "setpriv", "--bounding-set=-net_admin", "--inh-caps=-all"]
    assert "--cap-add NET_ADMIN" in subprocess.check_output([*limited, *program], text=True)


def test_a_system_that_cannot_cut_the_network_off_does_not_pretend(monkeypatch):
    def fault_on_an_old_kernel(tried):
        return None if tried.allow_network and tried.kind is WAYS["refused"][0] else "too old"

    monkeypatch.setattr(choosing, "_fault_of", fault_on_an_old_kernel)
    with pytest.raises(RegtoolError, match=r"from the network \(too old\).* --allow-network"):
        choosing.choose_containment()
    for flag in ("allow_network", "allow_none"):
        assert "Not contained: the network" in choosing.choose_containment(**{flag: True}).notice
