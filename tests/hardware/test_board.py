"""The system on a ULX3S. `python -m bench.asic board` places and routes it, which takes minutes."""

import ctypes
import re
from pathlib import Path

import pytest

from winterleaf import SigningKey, sign_image
from winterleaf.hw import board
from winterleaf.hw.designs import write_tree
from winterleaf.hw.simulation import verilate
from winterleaf.hw.soc import boot, build_firmware, example_image
from winterleaf.hw.tools import quietly
from winterleaf.shipped import read_sources

from ..support import run

pytestmark = pytest.mark.long

BENCH = Path(__file__).with_name("benches") / "ulx3s.cpp"


class Desk:
    """The board's top in Verilator, with the memories that would go into its bitstream."""

    def __init__(self, image, key, design=None):
        top = board.circuit(image, [key], design)
        memories = {name: text for name, text in top.texts.items() if name.endswith(".hex")}
        write_tree(Path(), memories)
        waivers = {"waivers.vlt": '`verilator_config\nlint_off -file "*VexRiscv.v"\n'}
        waivers["waivers.vlt"] += 'lint_off -rule COMBDLY -file "*VexRiscv.v"\n'
        rtl = {name: text for name, text in top.texts.items() if name not in memories}
        texts = waivers | rtl | {BENCH.name: BENCH.read_text()}
        options = ["-Wall", "--no-assert", *(f"-G{parameter}" for parameter in top.parameters)]
        self.bench = ctypes.CDLL(verilate(top.name, top.top, texts, options, quietly))
        self.bench.power_up()

    def watch(self):
        """What the terminal shows until the software halts, and then the LEDs."""
        text = ctypes.create_string_buffer(200)
        leds = self.bench.run(text, len(text), 40_000_000)
        return text.value.decode(), leds


def test_the_board_boots_at_power_up_and_again_at_its_button():
    desk = Desk(*example_image("XMSS-SHA2_2_256_w4"))
    for _ in range(2):
        text, leds = desk.watch()
        assert text.startswith("ROM: booting version 1, signed by key 0\nHello from signed")
        assert leds == 0x80
        desk.bench.press_button()


def test_the_leds_say_why_an_image_was_refused(key):
    assert Desk(b"", key.public_key).watch() == ("ROM: refused: there is no image\n", 0x80 | 1)


SIGNER = """
#include "hardware/soc/runtime/soc.h"
int main(void) {
  static const uint32_t zeroes[4];
  uint32_t written = 0;
  for (const uint8_t *at = SOC_FLASH + 6400; at < SOC_FLASH + SOC->flash_bytes; at += 8192) {
    wlf_flash_program(at, zeroes);
    written += *at == 0;
  }
  soc_print_number(written);
  soc_print(" written\\n");
  return (int)soc_signer_area().pages;
}
"""


def test_a_signer_is_refused_by_the_tool_the_runtime_and_the_flash(monkeypatch):
    Path("main.c").write_text(SIGNER)
    with SigningKey.generate("key", "XMSS-SHA2_2_256_w4", passphrase=None) as signer:
        image, key = sign_image(signer, build_firmware(["main.c"]).binary, 1), signer.public_key
    simulated = boot(image, [key])
    assert simulated.output.endswith("\n31 written\n") and simulated.exit_code == 64

    Path("image").write_bytes(image)
    key.save("pub")
    monkeypatch.setenv("WINTERLEAF_YOSYS", "false")
    assert "forgets the index" in run("hw bitstream image --pub pub", 2).err

    monkeypatch.setattr(board, "_SIGNER", b"as if another tool had built the bitstream")
    text, leds = Desk(image, key).watch()
    assert "\n0 written\nThis board takes no signing key.\nIts flash forgets the index" in text
    assert leds == 0x80 | 253


def test_every_port_has_a_pin_of_its_own():
    top, pins = read_sources(
        "hardware/soc/boards/ulx3s.sv", "hardware/soc/boards/ulx3s.lpf"
    ).values()
    ports = {
        f"{name}[{bit}]" if last else name
        for last, name in re.findall(r"(?:in|out)put +logic +(?:\[(\d+):0\] )?(\w+)", top)
        for bit in range(int(last or 0) + 1)
    }
    sites = dict(re.findall(r'LOCATE COMP "(.*)" SITE "(.*)";', pins))
    assert len(ports) == len(set(sites.values())) == 13
    assert ports == set(sites) == set(re.findall(r'IOBUF PORT "(.*)" IO_TYPE=LVCMOS33', pins))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("large --pub pub", "the flash holds 57,344"),
        ("small", "go together"),
        ("small --pub pub --design mote", "serves only"),
        ("small --pub pub -o key", "private key"),
        ("small --pub pub -o small", "named twice"),
    ],
)
def test_a_bad_request_is_refused_before_any_synthesis(key, monkeypatch, options, cause):
    monkeypatch.setenv("WINTERLEAF_YOSYS", "false")
    Path("small").write_bytes(sign_image(key, b"code", 1))
    Path("large").write_bytes(bytes(57_345))
    assert cause in run(f"hw bitstream {options}", 2).err
