"""The host of `gourdian serve`: who is let in, what a bad request gets, its folder and its threads."""

import json
import mimetypes
import re
import shutil
import signal
import socket
from contextlib import ExitStack
from time import sleep
from types import SimpleNamespace

import httpx
import pytest

import gourdian
from gourdian import GourdianError
from gourdian.session import RecordFile, Session
from gourdian_app.request import MAX_REQUEST_BYTES
from gourdian_cli.server import address, pools
from gourdian_cli.server import running as server
from gourdian_cli.server.address import LOOPBACK, Address
from gourdian_cli.server.routes import THREADS
from tests.app.serving import Served, eventually
from tests.processes import PATIENCE, running


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:1234", "Origin": "http://localhost:1234"}, 200),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "127.0.0.1.other.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}, 403),
    ],
)
def test_only_our_own_host_and_origin_are_answered(served, headers, status):
    page = served.http.get("", headers=headers)
    started = served.http.post("ask/games.start", headers=headers, json={"game": "pumpkin"})
    assert (page.status_code, started.status_code) == (status, status)
    assert len(list(served.folder.iterdir())) == (status == 200)
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]


@pytest.fixture
def interfaces(monkeypatch):
    found = ["127.0.0.1", "172.17.0.1", "169.254.3.3", "192.168.1.20"]
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=ip, is_IPv4=True)]) for ip in found]
    monkeypatch.setattr(address.ifaddr, "get_adapters", lambda: adapters)


def test_on_a_lan_every_path_needs_the_secret(tmp_path, interfaces):
    lan = Address.on_lan()
    assert lan.lan_hosts == ("192.168.1.20", "172.17.0.1")
    assert len(lan.root) > 20 and lan.root != Address.on_lan().root
    with Served(tmp_path, lan).running() as served:
        page = served.http.get("", headers={"Host": "192.168.1.20"})
        assert "Get a hint" in page.text
        assert served.http.get("static/icon.svg").status_code == 200
        assert served.new_game().moves
        for path in ("/", "/static/icon.svg", "/ask/games.list", lan.root[:-2] + "/", lan.root[:-1] + "x/"):
            refusal = served.http.get(f"http://{LOOPBACK}:{served.port}{path}")
            assert refusal.status_code == 403 and lan.root not in refusal.text


def test_the_lan_address_is_printed_with_its_qr_code(tmp_path, interfaces, monkeypatch, capsys):
    monkeypatch.setattr(address, "EVERY_INTERFACE", LOOPBACK)
    monkeypatch.setattr(server.Server, "run", lambda *_: None)
    monkeypatch.setattr(server.signal, "signal", lambda *_: None)
    server.serve(tmp_path, [0], lan=True, open_browser=False)
    first, *code = capsys.readouterr().out.splitlines()
    assert re.fullmatch(r"Gourdian is at http://192\.168\.1\.20:\d+/[\w-]{22}/", first)
    assert len(code) > 15 and set("".join(code)) == set(" █▀▄")


def test_a_port_in_use_is_passed_over_or_named(served):
    with address.listen(LOOPBACK, [served.port, 0]) as other:
        assert other.getsockname()[1] != served.port
    with pytest.raises(GourdianError, match=f"port {served.port}: Address already in use"):
        address.listen(LOOPBACK, [served.port])


def test_the_command_prints_its_address_first_and_ends_cleanly_with_a_request_half_sent(tmp_path):
    with running("serve", "--port", 0, "--no-browser", cwd=tmp_path, text=True) as child:
        [(url, port)] = re.findall(r"(http://127\.0\.0\.1:(\d+)/)", child.stdout.readline())
        with socket.create_connection((LOOPBACK, int(port))) as half:
            half.sendall(b"POST /ask/games.start HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{")
            assert "Get a hint" in httpx.get(url, timeout=PATIENCE, trust_env=False).text
            child.send_signal(signal.SIGINT)
            assert child.wait(PATIENCE) == 0
        assert not re.search("Traceback|ERROR", child.stderr.read())


def test_files_have_their_types_whatever_the_system_says(served, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/plain", None))
    for path, kind in (("host.js", "text/javascript"), ("static/styles/base.css", "text/css")):
        answer = served.http.get(path)
        assert answer.headers["content-type"].startswith(kind)
        assert served.http.get(path, headers={"If-None-Match": answer.headers["etag"]}).status_code == 304


def test_every_move_is_saved_in_a_record_that_the_terminal_shares(served):
    tab = served.new_game(deal=7)
    move = tab.moves[0]
    tab.enter(move)
    assert str(gourdian.load(served.path(tab.name)).pop()) == move
    file, record = RecordFile.open(served.path(tab.name))
    Session(record, save=file.save).enter("no-scarecrow")
    assert tab.attempt("enter", moves="no-scarecrow")["kind"] == "stale"
    tab.send("look")
    assert "no-scarecrow" not in tab.moves
    tab.enter(tab.moves[0])
    assert [path.name for path in served.folder.iterdir()] == ["pumpkin-1.toml"]


def test_a_folder_that_is_deleted_has_no_games_and_is_made_again(served):
    tab = served.new_game(deal=7)
    shutil.rmtree(served.folder)
    assert "None yet" in served.ask("games.list")["html"]
    assert tab.attempt("enter", moves=tab.moves[0])["kind"] == "missing"
    assert served.new_game().moves


def test_no_other_file_can_be_named(served, tmp_path):
    tab = served.new_game()
    (tmp_path / "outside.toml").write_text(tab.text)
    (served.folder / "link.toml").symlink_to(tmp_path / "outside.toml")
    (served.folder / "private.toml").write_text('password = "hunter2"')
    for name in (
        "../outside",
        str(tmp_path / "outside"),
        "link",
        "private",
        "pumpkin-1.toml",
        "\0",
        "a" * 999,
    ):
        for action in ("game.record", "games.delete", "games.rename"):
            assert served.attempt(action, name=name, to="mine")["kind"] == "missing"
    assert "taken" in served.attempt("games.rename", name=tab.name, to="private")["error"]
    assert served.http.get("static/..%2Fsite.py").status_code == 404
    assert "private" not in served.ask("games.list")["html"]
    by_path = tab.text.replace("rules = {}", f'rules = "{served.folder / "private.toml"}"')
    assert "hunter2" not in served.open_file(by_path)["error"]


@pytest.mark.parametrize(
    ("action", "body", "status", "cause"),
    [
        ("games.start", b"{", 400, "not JSON"),
        ("games.start", b"[" * 20_000, 400, "not JSON"),
        ("games.start", b'{"game": "\\ud800"}', 400, "not JSON"),
        ("games.start", b"[]", 400, "JSON object"),
        ("games.start", b" " * (MAX_REQUEST_BYTES + 1), 413, "limit of 32,000 bytes"),
        ("game.hint", b" " * (MAX_REQUEST_BYTES + 1), 413, "limit of 32,000 bytes"),
        ("games.start", b'{"game": "chess"}', 400, "pumpkin, farmageddon"),
        ("games.start", b'{"game": "pumpkin", "players": 4}', 400, "players"),
        ("games.start", b'{"game": "pumpkin", "players": 2, "level": "expert"}', 400, "level"),
        ("files.open", b'{"data": "' + b"IyMj" * 333_334 + b'"}', 200, "limit of 1,000,000 bytes"),
        ("table.send", b'{"table": {"game": "pumpkin", "hands": [[]], "plots": 3}}', 400, "the patch"),
        ("game.look", b'{"name": "none"}', 404, "no game called 'none'"),
        ("page.none", b"{}", 404, "nothing called 'none'"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_is_told_why(served, action, body, status, cause):
    response = served.http.post(f"ask/{action}", content=body)
    assert response.status_code == status
    assert cause.lower() in response.json()["answer"]["error"].lower()


def test_no_value_of_the_wrong_kind_is_more_than_a_refusal(app):
    tab = app.new_game("farmageddon", players=2, follow=True)
    tab.enter("wheat wheat corn corn melons worms bumper")
    requests = {
        "game.look": tab.values(mode="insert", at=3, line=[], count=1, seat=1),
        "game.enter": tab.values(moves="nonsense"),
        "game.explain": tab.values(taps="hand:", as_move=True),
        "game.compose": tab.values(answers={}),
        "game.correct": tab.values(mode="restore", at=0, count=7),
        "game.review": {"name": tab.name, "seat": 2},
        "games.start": {"game": "pumpkin", "crows": "a,h", "seat": 1, "deal": 1, "follow": True},
        "games.list": {"search": "", "from": 0},
        "table.check": tab.values(table={"players": 3}),
        "cards.check": {"game": "farmageddon", "answers": {}},
        "files.open": {"data": "", "file": ""},
    }
    for action, values in requests.items():
        for key in values:
            for value in (None, -1, 1.5, "é\n", [[]], {"wheat": [None]}):
                assert isinstance(app.attempt(action, **values | {key: value}), dict)


def hints(served, tab, tabs, number):
    """Their streams, which stay open until `tabs` closes."""
    return [
        tabs.enter_context(served.http.stream("POST", "ask/game.hint", json=tab.values()))
        for _ in range(number)
    ]


def test_searches_are_bounded_and_end_when_their_pages_go(served, monkeypatch):
    under_way, tab = [], served.new_game(deal=1)

    def search_for_ever(*_, **__):
        under_way.append(None)
        try:
            while True:
                yield sleep(0.02)
        finally:
            under_way.pop()

    monkeypatch.setattr(gourdian.Engine, "analyse_in_slices", search_for_ever)
    monkeypatch.setattr(pools, "MAX_WAITING", 20 - THREADS["hints"])
    assert "from 1 to 30" in tab.attempt("hint", seconds=31)["error"]
    with ExitStack() as tabs:
        hints(served, tab, tabs, 20)
        eventually(lambda: len(under_way) == THREADS["hints"])
        assert tab.attempt("hint")["kind"] == "busy"
        assert tab.enter(tab.moves[0])["choices"]
        assert len(under_way) == THREADS["hints"]
    eventually(lambda: served.routes.pools["hints"].jobs == 0)
    assert not under_way


def test_a_hint_gives_way_to_one_that_waits(served, monkeypatch):
    analyse, tab = gourdian.Engine.analyse_in_slices, served.new_game(players=2, deal=1)
    monkeypatch.setattr(
        gourdian.Engine, "analyse_in_slices", lambda *given, time, **rest: analyse(*given, **rest)
    )
    with ExitStack() as tabs:
        last = hints(served, tab, tabs, THREADS["hints"] + 1)[-1]
        update = json.loads(next(last.iter_lines()))["update"]
        assert "Best turn" in update["html"]  # though the others have no limit
