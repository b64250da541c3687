"""docs/firmware.md's snippets, as they stand, with the default key."""

import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bench import footprint
from winterleaf import PublicKey, sign_image
from winterleaf.hw.soc.firmware import TARGETS, read_program
from winterleaf.hw.tools import Tool

from ..support import ROOT, output
from ..support.images import HALT_42, changed
from ..support.recipes import shell, snippets

FIRMWARE = bytes(range(200))

HOST = """
#include <stdbool.h>
#include <stdio.h>
bool is_genuine(const void *image, size_t size, const unsigned char *signature);
int main(void) {
  static unsigned char in[9999];
  return fread(in, 1, sizeof in, stdin) > 200 && is_genuine(in, 200, in + 200) ? 0 : 1;
}
"""

BARE = """
#include "hardware/soc/runtime/string.c"
bool is_genuine(const void *image, size_t size, const uint8_t *signature);
int _start(const uint8_t *in) { return is_genuine(in, 200, in + 200); }
"""

PROJECT = """
cmake_minimum_required(VERSION 3.22)
project(bootloader C)
find_package(winterleaf REQUIRED)
add_executable(bootloader bootloader.c board.c)
target_include_directories(bootloader PRIVATE $ENV{WINTERLEAF})
target_compile_options(bootloader PRIVATE -ffreestanding -g)
target_link_options(bootloader PRIVATE -g -Wl,--gc-sections
  -T $ENV{WINTERLEAF}/bench/programs/rom.ld)
target_link_libraries(bootloader PRIVATE winterleaf::static)
"""

WITH_FLASH = """
#include <stdio.h>
#include <string.h>
#include <winterleaf/flash.h>
_Alignas(16) uint8_t boot_state[3 * 2048], image_slot[64 * 1024], program[48 * 1024];
void wlf_flash_erase(const uint8_t *page) { memset((void *)page, 0xff, 2048); }
void wlf_flash_program(const uint8_t *to, const uint32_t unit[4]) { memcpy((void *)to, unit, 16); }
void run(const uint8_t *code) { printf("%s ", code); }
int boot_or_say_why_not(void);
int main(int count, char **images) {
  memset(boot_state, 0xff, sizeof boot_state);
  for (int i = 1; i < count && fread(image_slot, 1, sizeof image_slot, fopen(images[i], "rb")); i++)
    printf("%d\\n", boot_or_say_why_not());
  return 0;
}
"""


def the(heading, language):
    (snippet,) = snippets("firmware.md", heading, language)
    return snippet


def spare_for(key):
    return PublicKey(key.params, key.raw[:4] + key.raw[:3:-1])


@pytest.fixture
def recipe(release):
    """The commands that build a bootloader, with all in place but board.c."""
    shutil.copy(release.pub, ".")
    Path("bootloader.c").write_text(the("The verifier in a bootloader", "c"))
    return the("The verifier in a bootloader", "sh")


@pytest.fixture(scope="module")
def signed(release):
    return FIRMWARE + release.sign(FIRMWARE)


@pytest.mark.long
@pytest.mark.parametrize("level", ["-Oz -flto", "-O0"])
def test_the_bootloader_takes_genuine_firmware_and_no_other(recipe, signed, level):
    assert "-Oz -flto" in recipe
    Path("board.c").write_text(HOST)
    shell(recipe.replace("-Oz -flto", f"{level} -Wall -Wextra -Werror"))
    inputs = signed, changed(signed, 7), changed(signed, len(signed) - 1)
    assert [subprocess.run("./bootloader", input=each).returncode for each in inputs] == [0, 1, 1]


@pytest.mark.long
def test_it_does_so_on_a_cortex_m3_with_no_c_library_and_no_optimisation(recipe, signed):
    Path("board.c").write_text(BARE)
    zig, script = Tool.find("zig"), str(ROOT / "bench" / "programs" / "rom.ld")
    cc = shlex.join([*zig.command, "cc", *TARGETS["cortex-m3"], "-fno-sanitize=all", "-T", script])
    commands = f'cc() {{ {cc} -fno-stack-protector "$@"; }}\n{recipe.replace("-Oz -flto", "-O0")}'
    shell(commands, env={"ZIG_GLOBAL_CACHE_DIR": zig.environment()["ZIG_GLOBAL_CACHE_DIR"]})
    program = read_program(Path("bootloader"))
    verdicts = [
        footprint.call(program, "cortex-m3", each)[0] for each in (signed, changed(signed, 7))
    ]
    assert verdicts == [1, 0]


@pytest.mark.long
def test_the_verifier_in_one_file_takes_genuine_firmware_and_no_other(release, signed):
    shutil.copy(release.pub, ".")
    Path("bootloader.c").write_text(the("A verifier in one file", "c"))
    Path("board.c").write_text(HOST.replace("bool is_genuine", "int is_genuine"))
    shell(the("A verifier in one file", "sh"))
    inputs = signed, changed(signed, 7)
    assert [subprocess.run("./bootloader", input=each).returncode for each in inputs] == [0, 1]


@pytest.mark.long
def test_cmake_builds_a_library_for_bare_metal_that_another_project_finds(release, signed):
    release.public_key.save("release_key.h", "c", name="release_key")
    code = the("The verifier in a bootloader", "c").replace("NULL", "wlf_engine_portable()")
    Path("bootloader.c").write_text(code)
    Path("board.c").write_text(BARE)
    Path("CMakeLists.txt").write_text(PROJECT)
    commands = the("With CMake", "sh")
    own = commands.partition("cmake --build")[0].replace('"$WINTERLEAF" -B m3', ". -B own").strip()
    own = own.replace("cmake/zig.cmake", '"$WINTERLEAF"/cmake/zig.cmake')
    commands += f'{own} -DCMAKE_PREFIX_PATH="$PWD"/sdk && cmake --build own'
    shell(
        commands,
        env={"ZIG_GLOBAL_CACHE_DIR": Tool.find("zig").environment()["ZIG_GLOBAL_CACHE_DIR"]},
    )
    program = read_program(Path("own/bootloader"))
    verdicts = [
        footprint.call(program, "cortex-m3", each)[0] for each in (signed, changed(signed, 7))
    ]
    assert verdicts == [1, 0]
    assert b"wlf_boot_load" in Path("sdk/lib/libwinterleaf.a").read_bytes()
    assert Path("sdk/include/winterleaf/boot.h").exists()


def test_the_secure_bootloader_boots_and_refuses_to_go_back(recipe, release):
    spare_for(release.public_key).save("spare_key.h", "c", name="spare_key")
    Path("bootloader.c").write_text(the("Secure boot", "c"))
    Path("board.c").write_text(WITH_FLASH)
    shell(recipe.replace("-Oz -flto", '-O0 -Wall -Wextra -Werror "$WINTERLEAF"/device/*.c'))
    with release.open() as key:
        for version in (1, 2):
            Path(f"v{version}").write_bytes(sign_image(key, b"\1version %d\0" % version, version))
    Path("forged").write_bytes(changed(Path("v2").read_bytes(), 40))
    shown = output("./bootloader", "v1", "forged", "v2", "v1").replace("\1", "")
    assert shown.splitlines() == ["version 1 0", "6", "version 2 0", "5"]


@pytest.mark.long
def test_the_commands_sign_an_image_and_boot_it(release):
    spare_for(release.public_key).save(release.folder / "spare.pub")
    (release.folder / "firmware.bin").write_bytes(HALT_42)
    assert "ROM: booting version 7, signed by key 0" in release.shell(the("Firmware", "sh"))


@pytest.mark.long
def test_the_monitor_verifies(release):
    shutil.copy(release.pub, ".")
    Path("notes.txt").write_bytes(b"notes")
    Path("notes.txt.sig").write_bytes(release.sign(b"notes"))
    assert 100_000 < int(output(sys.executable, "-c", the("The system", "python"))) < 400_000
