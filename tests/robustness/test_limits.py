"""What is past a limit is refused with the limit. A careless reader would take hours over the long texts."""

import pytest

import gourdian

OPENING = 'crows = "a h"\npatch = ". 1 .\\n1A 3 1H\\n. 1 ."\n'
FARM = 'game = "farmageddon"\nseat = 1\nplayers = [{ money = 1, hand = [] }, { money = 1, hand = "CARDS" }]'

TEXTS = {
    "size": ("#" * 1_000_001, "1,000,000"),
    "brackets": (OPENING + "hand = " + "[" * 40 + "]" * 40, "32 deep"),
    "more-brackets": (OPENING + "hand = " + "[" * 100_000, "32 deep"),
    "dotted-key": ("a." * 400_000 + "a = 1", "32 deep"),
    "quoted-key": ("[" + '"\\"" . ' * 100_000 + "a]", "32 deep"),
    "decimal": (OPENING + f"hand = [{'9' * 5000}]", "too many digits"),
    "hexadecimal": (OPENING + f"hand = [0x{'f' * 5000}]", "too many digits"),
    "hand": (OPENING + f'hand = "{"2 " * 400_000}"', "line 3: hand: .* 2,000 words"),
    "move": (OPENING + f'hand = "2 4 5"\nmoves = "discard {"2 " * 400_000}"', "2,000 words"),
    "farm-hand": (FARM.replace("CARDS", "99 corn " * 100_000), "2,000 words"),
    "rows": ('crows = "a h"\npatch = "' + "1\\n" * 27 + '"', "26 rows"),
    "comments": ("=true#" * 160_000, "line 1"),
    "almost-a-header": ('x = """\n' + "[" * 900_000 + '\n"""', "unknown key"),
}


@pytest.mark.parametrize("name", TEXTS)
def test_a_text_past_a_limit_is_refused_briefly(name):
    text, cause = TEXTS[name]
    with pytest.raises(gourdian.PositionError, match=cause) as refusal:
        gourdian.loads(text)
    assert len(str(refusal.value)) < 500


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("hint opening.toml --threads 257", "256"),
        ("hint opening.toml --memory 1000001", "1,000,000"),
        ("solve opening.toml --time 1e8", "10,000,000"),
        ("match simple random --jobs 257", "256"),
        ("match simple random --deals 10000001", "10,000,000"),
        ("new farmageddon --players 5", "2 to 4"),
    ],
)
def test_an_option_past_its_limit_exits_2(run, line, limit):
    assert limit in run(line, status=2).stderr


def test_a_long_file_is_refused(tmp_path):
    (path := tmp_path / "long.toml").write_bytes(b"#" * 1_000_001)
    with pytest.raises(gourdian.PositionError, match=r"long\.toml.*1,000,000 bytes"):
        gourdian.load(path)


@pytest.mark.parametrize(("depth", "words"), [(32, "hand: "), (33, "32 deep")])
@pytest.mark.parametrize("inmost", ["", "1"])
def test_nesting_is_refused_only_past_its_limit(depth, inmost, words):
    with pytest.raises(gourdian.PositionError, match=words):
        gourdian.loads(OPENING + "hand = " + "[" * depth + inmost + "]" * depth)
