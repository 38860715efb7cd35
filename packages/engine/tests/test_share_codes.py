import base64
import string
import struct
import warnings
import zlib
from dataclasses import dataclass, replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import voxolith_engine as vx

pytestmark = pytest.mark.usefixtures("tower")
seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))

ALPHABET = string.ascii_letters + string.digits + "-_"
VALUES = st.fixed_dictionaries(
    {},
    optional={
        "shape.height": st.integers(4, 300),
        "shape.base.leanDeg": st.floats(-45, 45),
        "look.season": st.sampled_from(["spring", "summer", "late autumn"]),
        "look.ivyCover": st.floats(0, 0.4) | st.integers(0, 40).map(lambda steps: steps / 100),
        "look.wear": st.floats(0, 1),
        "look.roofed": st.booleans(),
    },
)


def to_text(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def to_bytes(code):
    return base64.urlsafe_b64decode(code + "==")


def sealed(data):
    return to_text(data + zlib.crc32(data).to_bytes(4, "little"))


def keep_body():
    """The body of the keep's code for seed 1: without the tail's version, name, count, sums and height."""
    return to_bytes(vx.encode("keep", seed=1))[: -(1 + 5 + 1 + 4 + 1 + 4)]


def test_the_bytes_are_as_documented():
    code = vx.encode("keep", seed=300, values={"shape.height": 200, "shape.base.leanDeg": -44.75})
    layout = "shape.height:int:shape.base.leanDeg:number:look.season:enum:spring,summer,late autumn"
    layout_hash = 0x811C9DC5
    for byte in (layout + "look.ivyCover:number:look.wear:number:look.roofed:bool:").encode():
        layout_hash = (layout_hash ^ byte) * 0x01000193 % 2**32
    body = b"\x01\x0atest/tower\x051.2.0" + layout_hash.to_bytes(4, "big")[2:] + b"\xac\x02"
    values = bytes([0xC4, 0x01, 1, 1, 20, 0xF4, 0x03, 1])  # 196; half a step, rounded up; summer; 20; 500; yes
    exact = b"\x04keep\x01\x01" + struct.pack(">d", -44.75)
    checksum = zlib.crc32(b'[200, -44.75, "summer", 0.2, 0.5, true]').to_bytes(4, "little")
    assert code == sealed(body + values + b"\x02" + exact + checksum + b"\x00")
    assert vx.encode(code, height=2.5) == sealed(
        body + values + b"\x02" + exact + checksum + b"\x02" + struct.pack(">d", 2.5)
    )
    assert vx.decode(sealed(body + values + b"\x01" + exact)) == vx.decode(code)


@pytest.mark.parametrize(
    ("low", "high", "step"), [(8, 160, 1), (40, 160, 1), (32, 160, 2), (32, 160, 0.5), (32, 60, 1)]
)
def test_a_code_never_opens_with_other_values(tower, low, high, step):
    def declare(low, high, step):
        @dataclass(frozen=True)
        class Params:
            size: float = vx.number(48, low, high, step, label="Size")

        vx.register(replace(tower, presets={"keep": Params()}))

    declare(32, 160, 1)
    code = vx.encode("keep", seed=1, values={"size": 80})
    declare(32, 500, 1)
    assert vx.decode(code).values == {"size": 80}
    declare(low, high, step)
    with pytest.raises(vx.VoxolithError, match="would open with other values"):
        vx.decode(code)


@seeded
@given(preset=st.sampled_from(["keep", "wide ruin"]), seed=st.integers(0, vx.MAX_SEED), values=VALUES)
def test_any_legal_state_comes_back_exactly(preset, seed, values):
    code = vx.encode(preset, seed=seed, values=values)
    state = vx.decode(code)
    assert (state.generator, state.preset, state.seed) == ("test/tower", preset, seed or 1)
    assert state.values == vx.resolve(preset).values | values
    assert vx.encode(state) == code


def test_values_on_the_grid_need_no_room_in_the_tail():
    assert len({len(vx.encode("keep", seed=1, values={"look.ivyCover": steps / 100})) for steps in range(41)}) == 1


def test_a_range_that_is_not_a_whole_number_of_steps(tower):
    @dataclass(frozen=True)
    class Odd:
        short: float = vx.number(0, 0, 1, 0.3, label="The last step falls short")
        long: float = vx.number(0, 0, 1, 0.4, label="The last step overshoots")
        fixed: float = vx.number(2, 2, 2, label="No room at all")

    vx.register(replace(tower, presets={"odd": Odd()}))
    for value in (0, 0.8, 0.9, 0.99, 1):
        values = {"short": value, "long": value, "fixed": 2}
        assert vx.decode(vx.encode("odd", values=values)).values == values


def test_a_preset_brings_what_is_not_a_parameter():
    assert vx.generate(vx.encode("wide ruin", values={"shape.height": 12})).model.size == (5, 12, 5)


def test_space_in_a_pasted_code_is_ignored():
    code = vx.encode("keep", seed=1)
    pasted = f" {code[:1]}\t{code[1:20]}\r\n  {code[20:]}\u00a0\n"
    assert vx.resolve(pasted) == vx.decode(code)
    assert vx.fingerprint(pasted) == vx.fingerprint(code)


def slips(code):
    for place in range(len(code)):
        before, after = code[:place], code[place + 1 :]
        yield from (before + character + after for character in ALPHABET)
        yield before + after
        yield before + code[place] * 2 + after
        yield before + after[:1] + code[place] + after[1:]
        yield code[place:]
    yield from (code + character for character in ALPHABET)


# The seeds give codes of each length that base64 has, and so with 0, 2 and 4 spare bits.
@pytest.mark.parametrize("seed", [1, 300, 70_000])
@pytest.mark.parametrize("preset", ["keep", "wide ruin"])
def test_every_slip_of_the_hand_is_refused(preset, seed):
    code = vx.encode(preset, seed=seed)
    for slip in set(slips(code)) - {code}:
        with pytest.raises(vx.VoxolithError):
            vx.decode(slip)


@pytest.mark.parametrize("seed", [1, 300, 70_000])
def test_a_cut_is_refused_or_at_the_tail_warned_of(seed):
    code, opened = vx.encode("wide ruin", seed=seed), []
    for length in range(len(code)):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                opened.append((vx.decode(code[:length]).seed, len(caught)))
            except vx.VoxolithError:
                assert not caught
    assert opened in ([], [(seed, 1)])


def test_a_code_without_a_tail_starts_from_the_defaults():
    with pytest.warns(vx.VoxolithWarning, match="'keep' is assumed"):
        assert vx.decode(to_text(keep_body())) == vx.resolve("keep", seed=1)


def test_seed_zero_in_a_code_means_one():
    body = bytearray(keep_body())
    body[20] = 0
    assert vx.decode(sealed(body + b"\x01\x04keep\x00")).seed == 1


@seeded
@given(text=st.text() | st.text(ALPHABET).map("AQ".__add__) | st.binary().map(to_text))
def test_arbitrary_text_is_refused(text):
    with pytest.raises(vx.VoxolithError):
        vx.decode(text)


@seeded
@given(kept=st.integers(0, 30), rest=st.binary(max_size=30))
def test_arbitrary_bytes_under_a_true_checksum_are_refused(kept, rest):
    with pytest.raises(vx.VoxolithError):
        vx.decode(sealed((keep_body() + b"\x01")[:kept] + rest))


@pytest.mark.parametrize("code", [None, 7, b"AQ", pytest.param("AQ" + "A" * 10**6, id="long"), "AQ" + "_" * 8000])
def test_what_is_no_code_gets_a_short_message(code):
    for read in (vx.decode, vx.resolve):
        with pytest.raises(vx.VoxolithError) as refusal:
            read(code)
        assert len(str(refusal.value)) < 200


@pytest.mark.parametrize(
    ("tail", "complaint"),
    [
        (b"\x03\x04keep\x00", "later voxolith-engine"),
        (b"\x01\x04moat\x00", "preset 'moat'"),
        (b"\x01\x04keep\x00\x00", "past its end"),
        (b"\x01\x04keep\xff\xff\xff\xff\x0f", "ends too early"),
        (b"\x01\x04keep\x01\x06" + struct.pack(">d", 0.1), "does not exist"),
        (b"\x01\x04keep\x01\x03" + struct.pack(">d", 0.5), "from 0 to 0.4"),
        (b"\x01\x04keep\x01\x03" + struct.pack(">d", float("nan")), "from 0 to 0.4"),
    ],
)
def test_a_tail_that_is_intact_but_wrong(tail, complaint):
    with pytest.raises(vx.VoxolithError, match=complaint):
        vx.decode(sealed(keep_body() + tail))


def test_another_version_opens_with_a_warning(tower):
    state = vx.resolve("wide ruin")
    code = vx.encode(state)
    vx.register(replace(tower, version="1.3.0"))
    with pytest.warns(vx.VoxolithWarning, match=r"from test/tower 1\.2\.0, and 1\.3\.0 is installed"):
        assert vx.decode(code) == state


def test_a_generator_that_is_not_installed_is_named():
    code = vx.encode("keep")
    vx.unregister("test/tower")
    with pytest.raises(vx.VoxolithError, match=r"'test/tower', which is not installed\.$"):
        vx.generate(code)


@dataclass(frozen=True)
class First:
    size: float = vx.number(1, 0, 2, 0.5, label="Size")
    roof: str = vx.choice("flat", ("flat", "cone"), label="Roof")


@dataclass(frozen=True)
class Second:
    size: float = vx.number(1, 0, 4, 0.5, label="Size")
    roof: str = vx.choice("flat", ("flat", "cone", "dome"), label="Roof")
    flags: int = vx.integer(0, 0, 9, label="Flags")


@pytest.fixture
def versions(tower):
    first = replace(tower, version="1.0.0", presets={"plain": First(), "grand": First(size=2)})
    second = replace(first, version="2.0.0", presets={"plain": Second(), "grand": Second(size=2, flags=7)})
    return first, second, vx.Layout(("size", "roof"), {"roof": 2})


def test_a_past_layout_opens_and_takes_the_rest_from_the_preset(versions):
    first, second, past = versions
    vx.register(first)
    code = vx.encode("grand", seed=3, values={"size": 0.7, "roof": "cone"})
    vx.register(replace(second, past_layouts=(vx.Layout(("size",)), past)))
    with pytest.warns(vx.VoxolithWarning, match=r"1\.0\.0, and 2\.0\.0"):
        assert vx.decode(code) == vx.State("test/tower", "grand", 3, {"size": 0.7, "roof": "cone", "flags": 7})


@pytest.mark.parametrize("order", [1, -1], ids=["undeclared past", "future"])
def test_any_other_layout_is_refused_with_both_versions(versions, order):
    writer, reader = versions[:2][::order]
    vx.register(writer)
    code = vx.encode("grand")
    vx.register(reader)
    with pytest.raises(
        vx.VoxolithError, match=f"{writer.version}, whose parameters .* {reader.version}, does not know"
    ):
        vx.decode(code)
