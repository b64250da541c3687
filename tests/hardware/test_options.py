"""A design's options, through the driver. `benches/options.py` tests them at the pins."""

import hashlib
import random

import pytest

from winterleaf import EngineError, FormatError, InvalidSignature
from winterleaf._native import ffi, lib
from winterleaf.hw import Design, HardwareEngine
from winterleaf.hw.designs import OPTIONS

from ..support import model_for, sign_at, signer_for
from .benches import device as d
from .benches.device import command
from .manual import follow
from .registers import Registers
from .test_core import TINY, cached_signer, public_key_of, use_node_memory

SRAM = "hardware/rtl/common/wlf_sram.sv"
BLOCK_CYCLES = 68


class WithForgetfulSrams(Design):
    """Their outputs change in every cycle without a read, as a macro's may."""

    def rtl(self):
        texts, read = super().rtl(), "data_o <= memory[address_i];"
        assert read in texts[SRAM]
        return texts | {SRAM: texts[SRAM].replace(read, f"{read} else data_o <= data_o + 1'b1;")}


VERIFIER = Design.named("core-verify").with_options(["dma", "digest"])
SIGNER = WithForgetfulSrams(
    "all-options", "tree", hash="both", height=2, kept_levels=2, options=OPTIONS
)


@pytest.fixture
def verifier():
    with HardwareEngine(VERIFIER) as engine:
        yield engine


@pytest.fixture
def signer():
    with HardwareEngine(SIGNER) as engine:
        yield engine


@pytest.mark.parametrize(
    ("name", "option", "cause"),
    [
        ("leaf", "dma", "needs sign or verify"),
        ("chain", "digest", "needs sign or verify"),
        ("chain", "sram-stack", "needs the leaf level"),
        ("leaf", "parity", "needs the tree level or sram-stack"),
        ("mote", "clock-gate", "other than the mote"),
        ("leaf", "ecc", "options must list"),
    ],
)
def test_an_option_that_a_design_cannot_have_is_refused(name, option, cause):
    with pytest.raises(FormatError, match=cause):
        Design.named(name).with_options([option])


def test_a_design_without_the_options_refuses_their_calls_and_their_command():
    with HardwareEngine("core-1x1") as engine:
        with pytest.raises(EngineError):
            engine.digest(b"m")
        with pytest.raises(EngineError):
            engine.verify_by_dma(public_key_of(TINY), b"m", model_for(TINY).sign(0, b"m"))
        assert Registers(engine).run(d.HASH_FIRST, 1) == d.BAD_COMMAND


@pytest.mark.long
@pytest.mark.parametrize("heading", ["Verifying", "Verifying by DMA", "A plain digest"])
def test_the_worked_example_runs(verifier, heading):
    follow(verifier, heading)


@pytest.mark.long
def test_the_driver_verifies_by_dma_and_rejects_each_changed_input(verifier):
    key, model = public_key_of(TINY), model_for(TINY)
    for message in map(random.Random(1).randbytes, [1, 2, 3, 4, 64, 1001]):
        verifier.verify_by_dma(key, message, signature := model.sign(3, message))
    assert verifier.device.features == VERIFIER.features
    for at in (0, 3, 4, 36, len(signature) - 1):
        changed = signature[:at] + bytes([signature[at] ^ 1]) + signature[at + 1 :]
        with pytest.raises(InvalidSignature):
            verifier.verify_by_dma(key, message, changed)
    verifier.verify_by_dma(key, message, signature)
    for inputs in [(message, signature[:-32]), (message[:-1], signature)]:
        with pytest.raises(InvalidSignature):
            verifier.verify_by_dma(key, *inputs)


@pytest.mark.long
def test_the_port_feeds_sha256_as_fast_as_the_design_takes_blocks(verifier):
    """The driver polls all the while. Without the port, the fastest CPU does no better."""

    def cycles(size):
        before, message = verifier.cycles, random.Random(size).randbytes(size)
        assert verifier.digest(message) == hashlib.sha256(message).digest()
        return verifier.cycles - before

    verifier.zeroise()
    for send in (verifier.device.send, ffi.NULL):
        verifier.device.send = send
        assert cycles(64 * 1100) - cycles(64 * 100) == pytest.approx(1000 * BLOCK_CYCLES, abs=4)


@pytest.mark.long
def test_the_cpu_sleeps_through_the_signature_and_the_message(verifier):
    message, woken = bytes(20_000), []
    inputs = public_key_of(TINY), message, model_for(TINY).sign(0, message)

    @ffi.callback("void(void *)")
    def sleep(_):
        enabled = verifier.read(d.IRQ_ENABLE)
        polls = (verifier.read(d.EVENTS) & enabled for _ in range(200_000))
        woken.append(next(filter(None, polls), None))

    verifier.zeroise()
    lib.wlf_mmio_use_interrupt(verifier.device, sleep, ffi.NULL)
    verifier.device.timeout_polls = 10
    verifier.verify_by_dma(*inputs)
    lib.wlf_mmio_use_interrupt(verifier.device, ffi.NULL, ffi.NULL)
    assert woken == [d.DONE, d.LISTENS_EVENT, d.DONE]  # the seed, the signature, the verdict


@pytest.mark.long
@pytest.mark.parametrize("mishap", ["tamper", "reset"])
def test_a_tamper_or_a_reset_at_any_stage_is_an_error_and_no_verdict(verifier, mishap):
    inputs = public_key_of(TINY), bytes(3000), model_for(TINY).sign(0, bytes(3000))
    for delay in (10, 100, 300, 1000, 3000, 20_000):
        verifier.zeroise()
        getattr(verifier, mishap)(delay)
        with pytest.raises(EngineError):
            verifier.verify_by_dma(*inputs)
        assert verifier.read(d.VERDICT) != d.VALID
        verifier.device.send(verifier.device.bus.user, b"", 0)  # stops the DMA engine
    verifier.zeroise()
    verifier.verify_by_dma(*inputs)


@pytest.mark.long
@pytest.mark.parametrize("starts", [False, True], ids=["refuses", "hangs"])
def test_a_dma_engine_that_fails_is_an_error_and_leaves_the_design_usable(verifier, starts):
    key, signature = public_key_of(TINY), model_for(TINY).sign(0, b"m")
    verifier.zeroise()
    verifier.device.send = send = ffi.callback("bool(void *, void *, size_t)", lambda *_: starts)
    verifier.device.timeout_polls = 200_000
    with pytest.raises(EngineError):
        verifier.verify_by_dma(key, b"m", signature)
    assert send and not verifier.read(d.STATUS) & d.DMA_IS_ACTIVE
    key.verify(b"m", signature, engine=verifier)


@pytest.mark.long
@pytest.mark.parametrize("most", [4, 4096], ids=["the signature", "the image"])
def test_a_dma_engine_that_cuts_a_packet_short_gets_no_verdict(verifier, most):
    key, image = public_key_of(TINY), bytes(4096)
    signature = model_for(TINY).sign(0, image)
    verifier.verify_by_dma(key, image, signature)  # which leaves the signature in the buffer
    send = verifier.device.send

    @ffi.callback("bool(void *, void *, size_t)")
    def cutting(user, packet, size):
        return send(user, packet, size if size == 4096 else min(size, most))

    verifier.device.send = cutting
    with pytest.raises(EngineError):
        verifier.verify_by_dma(key, image + b"unsigned" * (most == 4096), signature)
    assert verifier.read(d.VERDICT) != d.VALID


@pytest.mark.long
def test_a_digest_of_any_length_by_each_hash(signer):
    registers = Registers(signer)
    for message in map(random.Random(1).randbytes, [0, 1, 55, 56, 64, 135, 136, 168, 1003]):
        assert signer.digest(message) == hashlib.sha256(message).digest()
        for code, shake in [(1, hashlib.shake_128), (2, hashlib.shake_256)]:
            signer.write(d.SET, code << 8)
            signer.write(d.COMMAND, command(d.HASH_FIRST, 1))
            registers.until_it_listens()
            whole = len(message) // 4 * 4
            registers.put(d.MESSAGE, message[:whole])
            registers.put(d.MESSAGE_END, message[whole:].ljust(3) + bytes([len(message) % 4]))
            assert registers.finish() == 0
            assert registers.result() == shake(message).digest(32)


@pytest.mark.long
@pytest.mark.parametrize("name", [TINY, "XMSS-SHAKE_2_256_w16"])
def test_a_design_with_every_option_makes_a_key_signs_and_verifies(signer, name):
    """It signs first while its node memory, which has parity, was never written."""
    model, key = model_for(name), cached_signer(name, signer)
    assert sign_at(key, 0, b"m") == model.sign(0, b"m")
    assert signer.device.features == SIGNER.features
    use_node_memory(key)
    assert key.keygen()[-64:-32] == model.root
    for index in (1, 2):
        assert sign_at(key, index, b"m") == model.sign(index, b"m")
        signer.verify_by_dma(public_key_of(name), b"m", model.sign(index, b"m"))


@pytest.mark.long
def test_a_path_is_rebuilt_from_leaves_with_parity(signer):
    """The driver never asks a design with parity for a path, so this does."""
    registers, model = Registers(signer), model_for(TINY)
    signer_for(TINY, signer)
    assert registers.load(2, 1, 2) == registers.run(d.SIGN) == 0
    assert registers.fetch(8 * (3 + 67), 64) == model.sign(1, b"")[-64:]
