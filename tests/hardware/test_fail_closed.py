"""No rejection looks like success: the verdict, the buffer's addresses, and a tamper."""

import pytest

from winterleaf import EngineError, Params
from winterleaf._native import ffi, lib
from winterleaf.hw import HardwareEngine
from winterleaf.native.calls import check
from winterleaf.native.verifier import decode_public_key

from ..support import model_for, signer_for
from .benches import device as d
from .benches.device import command
from .registers import Registers
from .test_core import TINY, public_key_of

BUFFER_WORDS, NODES = 8 * (3 + 67 + 20), 2**31


@pytest.fixture
def engine():
    with HardwareEngine("core-verify") as engine:
        yield engine


@pytest.fixture
def core(engine):
    """It holds a key and a genuine signature of the empty message."""
    core, model = Registers(engine), model_for(TINY)
    core.set_value(d.PUB_SEED, model.seed)
    core.load(0, seed=False)
    core.store(0, model.root + bytes(28) + model.sign(1, b""))
    return core


def is_valid(core):
    return core.read(d.VERDICT) == d.VALID


@pytest.mark.parametrize(
    ("register", "value"),
    [
        pytest.param(d.COMMAND, command(d.VERIFY, 1), id="a refused VERIFY"),
        pytest.param(d.COMMAND, 0, id="an unknown command"),
        pytest.param(d.COMMAND, command(d.LOAD_SEEDS), id="new seeds"),
        pytest.param(d.PUB_SEED, 0, id="a word of the seed"),
        pytest.param(d.SET, 21, id="a bad SET"),
        pytest.param(d.DATA, 0, id="a changed signature"),
        pytest.param(d.MESSAGE, 0, id="more message"),
        pytest.param(d.ADDRESS, 1024, id="a bad address"),
        pytest.param(d.ZEROISE, 1, id="zeroising"),
    ],
)
def test_a_verdict_does_not_outlive(core, register, value):
    assert core.run(d.VERIFY) == 0 and core.fetch(0, 32) == model_for(TINY).root and is_valid(core)
    core.write(d.ADDRESS, 30)
    core.write(register, value)
    assert not is_valid(core)
    core.finish()
    assert not is_valid(core)


@pytest.mark.parametrize(
    ("writes", "cause"),
    [
        ([(d.SET, 2)], d.BUSY),
        ([(d.ADDRESS, 7), (d.DATA, 0)], d.BUSY),
        ([(d.ADDRESS, 23), (d.DATA, 0)], d.BUSY),
        ([(d.MESSAGE_END, 4 << 24)], d.BAD_MESSAGE),
        ([(d.MESSAGE_END, 128 << 24)], d.BAD_MESSAGE),
    ],
    ids=["SET", "the root", "the randomiser", "a count of 4", "a count of 128"],
)
def test_an_error_spoils_a_verification_even_once_it_is_cleared(core, writes, cause):
    core.write(d.COMMAND, command(d.VERIFY))
    core.until_it_listens()
    for register, value in writes:
        core.write(register, value)
    assert core.cause() == cause
    assert core.finish() == 0 and not is_valid(core)
    assert core.run(d.VERIFY) == 0 and is_valid(core)


def test_a_message_that_comes_too_soon_is_neither_verified_nor_signed(core):
    core.write(d.COMMAND, command(d.VERIFY))
    core.put(d.MESSAGE, b"evil")
    assert core.finish() != 0 and not is_valid(core)

    with HardwareEngine("core-9x7") as engine:
        signer = Registers(engine)
        signer.load(2, 0, 4)
        signer.write(d.COMMAND, command(d.SIGN))
        signer.put(d.MESSAGE, b"not ")
        assert signer.finish() == d.BAD_MESSAGE
        assert signer.fetch(24, 67 * 32) == bytes(67 * 32) and signer.read(d.NEXT) == 1


def test_an_index_with_high_words_is_not_valid_even_if_it_was_signed(core):
    model, index, randomiser = model_for(TINY), 2**32 + 1, bytes(32)
    digest = model.keyed(2, randomiser + model.root + index.to_bytes(32), b"")
    wots = b"".join(model.chain(0, 0, 1, *step) for step in enumerate(model.digits(digest)))
    core.store(8, index.to_bytes(32) + randomiser + wots)
    assert core.run(d.VERIFY) == 0 and not is_valid(core)
    assert core.read(d.RESULT).to_bytes(4, "little") == model.root[:4]


def test_a_long_signature_does_not_wrap_onto_the_root(core):
    core.store(15, b"\xff" * 4 * (BUFFER_WORDS - 15))
    assert core.cause() == 0
    core.store(15, b"\xff" * (4036 + 32))
    assert core.cause() == d.BAD_ADDRESS and core.fetch(0, 32) == model_for(TINY).root


@pytest.mark.parametrize("address", [BUFFER_WORDS, 1024, 2**24, 2**30, NODES, NODES + 8])
def test_no_other_address_reaches_the_buffer(core, address):
    before = core.fetch(0, 4 * BUFFER_WORDS)
    core.write(d.ADDRESS, 0)
    core.write(d.ADDRESS, address)
    assert core.cause() == d.BAD_ADDRESS
    core.put(d.DATA, b"\xff" * 32)
    assert core.cause() == d.BAD_ADDRESS and core.fetch(0, 4 * BUFFER_WORDS) == before


def test_the_node_memory_does_not_wrap_and_no_number_is_cut_short():
    with HardwareEngine("core-9x7") as engine:
        core, words = Registers(engine), 16 << 10
        core.store(NODES, b"node")
        core.store(NODES + words - 1, b"last")
        assert core.cause() == 0
        core.put(d.DATA, b"more")
        assert core.cause() == d.BAD_ADDRESS
        core.store(NODES + words, b"more")
        assert core.cause() == d.BAD_ADDRESS and core.fetch(NODES, 4) == b"node"

        too_wide = {d.FIRST: 2**21, d.END: 2**21, d.SET: 32, d.NODE_INDEX: 2**24, d.COMMAND: 0x81}
        for register, value in too_wide.items():
            core.write(register, value)
            assert core.cause() == d.BAD_COMMAND
        core.load(0)
        for leaf in (4, 2**20):
            core.write(d.LEAF_ADDRESS, leaf)
            assert core.run(d.SIGN, 2) == core.run(d.VERIFY, 2) == d.BAD_COMMAND


def test_a_locked_root_outlasts_writes_and_zeroising_and_serves_only_its_key(engine):
    core, model, other = Registers(engine), model_for(TINY), "XMSS-SHA2_1_256_w16"

    def lock(name):
        key = public_key_of(name)
        engine.native(key.params)
        return lib.wlf_mmio_lock_root(engine.device, decode_public_key(key.params, key.raw))

    assert [lock(TINY), lock(TINY), lock(other)] == [0, 0, lib.WLF_ERR_UNSUPPORTED]
    core.write(d.LOCK, 0)
    for address in (0, 7):
        core.store(address, b"evil")
        assert core.cause() == d.LOCKED
    check(lib.wlf_mmio_open(engine.device, ffi.new("wlf_bus *", engine.device.bus)))
    assert core.fetch(0, 64) == model.root + bytes(32)
    public_key_of(TINY).verify(b"m", model.sign(1, b"m"), engine=engine)
    with pytest.raises(EngineError):
        public_key_of(other).verify(b"m", model_for(other).sign(1, b"m"), engine=engine)


@pytest.mark.long
@pytest.mark.parametrize(
    ("design", "name", "operation"),
    [
        ("sha256", TINY, "verify"),
        ("core-verify", TINY, "verify"),
        ("mote", "XMSS-KECCAK400_2_256_w16", "verify"),
        ("stream", TINY, "keygen"),
    ],
)
def test_after_a_tamper_all_work_fails_until_the_program_zeroises(design, name, operation):
    key, signature = public_key_of(name), model_for(name).sign(1, b"m")
    with HardwareEngine(design) as engine:

        def work():
            if operation == "verify":
                return key.verify(b"m", signature, engine=engine)
            assert signer_for(name, engine)[1] == key.raw

        engine.tamper(100)
        for _ in range(2):
            with pytest.raises(EngineError):
                work()
            assert engine.alert and engine.read(d.STATUS) >> 4 & 15 == d.TAMPER
        assert engine.read(d.EVENTS) == d.ERROR
        check(lib.wlf_mmio_zeroise(engine.device))
        work()
        assert not engine.alert


def test_a_tamper_in_any_cycle_of_a_hash_gives_an_error_and_never_a_wrong_digest():
    """No seed is loaded, whose loss could show it. The last cycles read the result."""
    params, digest = Params.named(TINY), ffi.new("uint8_t[32]")
    with HardwareEngine("sha256") as engine:

        def run():
            return lib.wlf_digest(engine.native(params), params.native, b"m", 1, digest)

        engine.native(params)
        start = engine.cycles
        assert run() == lib.WLF_OK and bytes(digest) == params.digest(b"m")
        cycles = engine.cycles - start
        for delay in range(cycles):
            digest[0] ^= 1
            engine.tamper(delay)
            if run() != lib.WLF_ERR_DEVICE:
                # Two reads of two cycles each follow the result: STATUS, and the mark of a reset.
                assert delay >= cycles - 4 and bytes(digest) == params.digest(b"m"), delay
            check(lib.wlf_mmio_zeroise(engine.device))
