"""The exported verifier on emulated microcontrollers, and the library where an int has 16 bits."""

import re
import subprocess
from pathlib import Path

import pytest

from bench import footprint
from winterleaf import Params, PublicKey

from ..support import ROOT, output, program, sign_at, signer_for
from ..support.exported import FAMILIES, INVALID, STRICT, VALID, claims, key_of, modelled

pytestmark = pytest.mark.long

AVR = ["-mmcu=atmega1284p"]  # it has 16 kB of RAM
LIBRARY = [f"-I{ROOT}", f"-I{ROOT}/include"]

# `show` prints a number on the UART. The simulator ends when the CPU sleeps for good.
ON_AVR = """
#include <avr/interrupt.h>
#include <avr/sleep.h>
#include <stdlib.h>
_Static_assert(sizeof(int) == 2 && sizeof(size_t) == 2, "the point of this test");
static void put(char c) { loop_until_bit_is_set(UCSR0A, UDRE0); UDR0 = c; }
static void show(unsigned long number) {
  char text[11];
  put('<');
  for (char *c = ultoa(number, text, 10); *c; c++) put(*c);
  put('>'), put('\\n');
}
int main(void) {
  UCSR0B = _BV(TXEN0);
  %s
  cli();
  sleep_cpu();
}
"""


def shown_on_avr(header, statements, *sources):
    Path("main.c").write_text(f"#include <{header}>\n{ON_AVR % statements}")
    output(program("avr-gcc"), *AVR, "-Os", "-I.", "main.c", *sources)
    command = [program("simavr"), "--mcu", "atmega1284p", "--freq", "20000000", "a.out"]
    done = subprocess.run(command, capture_output=True, text=True, check=True, timeout=300)
    return [*map(int, re.findall(r"<(\d+)>", done.stdout + done.stderr))]


@pytest.mark.parametrize(
    ("target", "level", "name"),
    [
        *((cpu, level, FAMILIES[0]) for cpu in footprint.CPUS for level in ("-O0", "-O2", "-Oz")),
        ("cortex-m0", "-O0", FAMILIES[1]),
        ("cortex-m3", "-O2", FAMILIES[2]),
        ("rv32", "-Oz", FAMILIES[3]),
        *(("rv32", level, FAMILIES[-1]) for level in ("-O2", "-Oz")),
    ],
)
def test_a_32_bit_microcontroller_gives_the_right_verdicts(target, level, name):
    key, genuine = modelled(name)
    built = footprint.build_exported(key, target, level, *STRICT)
    for message, signature, verdict in claims(key, genuine):
        arguments = message, len(message), signature, len(signature)
        assert footprint.call(built, target, *arguments, misaligned=True)[0] == verdict


@pytest.mark.parametrize("target", footprint.TARGETS)
def test_one_file_is_as_small_as_the_library_with_its_key(target):
    one_file, library = footprint.exported(target), footprint.verifier(target)
    assert one_file.code <= 4096
    assert one_file.code <= library.code + Params.named(footprint.SET).public_key_bytes
    assert one_file.stack <= library.stack


@pytest.mark.parametrize(
    ("name", "index"), [("XMSS-SHA2_10_256", 1000), ("XMSSMT-SHA2_18/2_192_w4", 0x3FEDC)]
)
def test_a_cpu_with_a_16_bit_int_gives_the_right_verdicts(name, index):
    signer, raw = signer_for(name)
    source, _ = PublicKey(signer.params, raw).save_verifier(".")
    output(program("avr-gcc"), *AVR, "-Os", *STRICT, "-c", source)
    statements = f"""
      static uint8_t s[] = {{{",".join(map(str, sign_at(signer, index, b"message")))}}};
      show(winterleaf_verify("message", 7, s, sizeof s));
      show(winterleaf_verify("massage", 7, s, sizeof s));
      show(winterleaf_verify("message", 7, s, sizeof s - 1));
      s[0] ^= 0x80; /* a bit of the index that an int would lose */
      show(winterleaf_verify("message", 7, s, sizeof s));
    """
    shown = shown_on_avr("winterleaf_verify.h", statements, "winterleaf_verify.o")
    assert shown == [VALID, INVALID, INVALID, INVALID]


def test_it_knows_the_size_of_each_set_that_it_can_hold_and_refuses_the_others():
    statements = """
      wlf_params p;
      for (unsigned i = 0; i < WLF_STANDARD_SETS; i++)
        show(wlf_params_standard(&p, i) == WLF_OK ? wlf_signature_bytes(&p) : 0);
    """
    sources = [
        *ROOT.glob("core/*.c"),
        "-DWLF_BATCH=1",
        "-ffunction-sections",
        "-fdata-sections",
        "-Wl,--gc-sections",
    ]
    sizes = [each.signature_bytes for each in Params.all_standard() if "XMSS" in each.scheme]
    assert max(sizes) > 1 << 16
    shown = shown_on_avr("winterleaf/params.h", statements, *LIBRARY, *sources)
    assert shown == [size if size < 1 << 15 else 0 for size in sizes]


def test_a_verifier_whose_signature_it_cannot_hold_does_not_compile():
    source, _ = key_of("XMSSMT-SHA2_60/12_512").save_verifier(".")
    done = subprocess.run([program("avr-gcc"), *AVR, "-c", source], capture_output=True, text=True)
    assert done.returncode != 0 and "larger than an object can be" in done.stderr


def test_nothing_narrows_on_it_in_the_core_the_portable_engine_or_the_device():
    folders = "core", "device", "engines/portable"
    sources = [path for folder in folders for path in ROOT.glob(f"{folder}/*.c")]
    warnings = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"]
    output(
        program("clang"),
        "--target=msp430",
        "-ffreestanding",
        "-fsyntax-only",
        *warnings,
        *LIBRARY,
        *sources,
    )
