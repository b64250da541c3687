"""What an export holds, checked without a simulator."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from lxml import etree
from pyEDAA import IPXACT

from winterleaf import FormatError, WinterleafWarning
from winterleaf.hw import Design, export
from winterleaf.hw.export import ipxact, manual
from winterleaf.hw.export.block import Block
from winterleaf.hw.ports import BUSES

from ...docs.test_docs import anchors_of
from ...hardware.benches import device as registers


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "an export"
    export("core-verify", folder, bus="ahb-lite")
    return folder


def test_it_holds_only_the_files_and_the_ports_that_the_design_uses(exported):
    listed = (exported / "winterleaf.f").read_text().split()
    assert {exported / name for name in listed} == {*exported.rglob("*.sv")}
    assert [n for n in listed if re.search("mote|stream|_shake|keccak|apb|axil|dma|test_", n)] == []
    top = (exported / listed[-1]).read_text()
    ports = re.findall(r"^  (?:in|out)put +logic +(?:\[\d+:0\] +)?(\w+),?$", top, re.M)
    assert ports == [
        *["clk_i", "rst_ni", "hsel_i", "haddr_i", "htrans_i", "hsize_i", "hwrite_i", "hwdata_i"],
        *["hready_i", "hreadyout_o", "hresp_o", "hrdata_o", "irq_o", "alert_o", "zeroise_i"],
    ]
    assert len(ports) == len(re.findall(r"^ *(?:in|out)put ", top, re.M))


def test_its_manual_has_no_dead_link_and_names_its_memories(exported):
    links = [
        (page, file, anchor)
        for page in exported.rglob("*.md")
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text())
    ]
    for page, file, anchor in links:
        target = (page.parent / file if file else page).resolve()
        assert target.is_file() and target.is_relative_to(exported), f"{page.name}: {file}"
        assert not anchor or anchor in anchors_of(target), f"{page.name}: {file}#{anchor}"
    assert {"registers.md", "docs/core.md"} <= {file for _, file, _ in links}
    assert "single-port SRAM | 720 × 32 |" in (exported / "README.md").read_text()


@pytest.mark.parametrize("name", ["mote", "stream"])
def test_a_design_s_own_chapter_comes_with_its_pictures(name):
    pages = manual.pages(Block(Design.named(name), BUSES["apb"]), [])
    chapter = pages[f"docs/{'spatial' if name == 'stream' else name}.md"]
    assert {f"docs/{file}" for file in re.findall(r"\]\((?!http)([^)#]+)", chapter)} <= {*pages}
    assert ("docs/core.md" in pages) == (name == "stream")  # which signs as the cores do


@pytest.mark.parametrize(
    ("bus", "logical", "physical"),
    [
        ("apb", "PPROT", "pprot_i"),
        ("axi4-lite", "ARESETn", "rst_ni"),
        ("ahb-lite", "HREADYOUT", "hreadyout_o"),
        ("wishbone", "TKEEP", "dma_tkeep_i"),
    ],
)
def test_the_ip_xact_keeps_to_its_schema_and_has_the_registers_and_ports(bus, logical, physical):
    options = ["dma", *["secure"] * (bus != "wishbone")]
    block = Block(Design.named("core-verify").with_options(options), BUSES[bus])
    root = etree.fromstring(ipxact.component(block, ["winterleaf.v"]).encode())
    schema = Path(IPXACT.__file__).parent / "Schema/ieee-1685-2014/index.xsd"
    etree.XMLSchema(file=schema).assertValid(root)

    def pairs(tag, first, second):
        return {each.findtext(first): each.findtext(second) for each in root.iter(f"{{*}}{tag}")}

    offsets = pairs("register", "{*}name", "{*}addressOffset")
    for name in "COMMAND", "VERDICT", "RESULT", "MESSAGE_END":
        assert offsets[name] == f"'h{getattr(registers, name):x}"
    maps = pairs("portMap", "{*}logicalPort/{*}name", "{*}physicalPort/{*}name")
    widths = pairs("port", "{*}name", ".//{*}left")
    assert maps[logical] == physical and {*maps.values()} <= {*widths}
    assert (widths["dma_tdata_i"], widths["irq_o"]) == ("31", None)


@pytest.mark.parametrize(
    ("tool", "facts"),
    [
        ("vivado", ["part xc7a200tsbg484-1", "top winterleaf_ahb", "out_of_context"]),
        ("quartus", ["DEVICE 10CX220YF780E5G", "TOP_LEVEL_ENTITY winterleaf_ahb", "VIRTUAL_PIN"]),
    ],
)
def test_a_project_script_names_every_source_the_top_the_part_and_the_constraints(
    exported, tool, facts
):
    os.chdir(exported / tool)
    script = Path("winterleaf.tcl").read_text()
    *sources, constraints, included = re.findall(r"\.\./([\w/.]+)", script)
    assert sources == Path("../winterleaf.f").read_text().split()
    assert "create_clock" in Path("..", constraints).read_text()
    script += Path("..", included).read_text()
    assert [fact for fact in [*facts, "SYNTHESIS=1"] if fact not in script] == []


def test_without_fusesoc_it_lacks_only_the_projects(monkeypatch):
    monkeypatch.setitem(sys.modules, "fusesoc", None)
    with pytest.warns(WinterleafWarning, match="Vivado and Quartus: .* `pip install"):
        export("sha256", "ip")
    assert Path("ip/winterleaf.core").exists() and not Path("ip/vivado/winterleaf.tcl").exists()


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"bus": "pci"}, "not a bus"),
        ({"format": "vhdl"}, "not a format"),
        ({"bus": "wishbone"}, "Wishbone B4 has no PROT"),
    ],
)
def test_what_cannot_be_exported_leaves_no_folder(choices, cause):
    with pytest.raises(FormatError, match=cause):
        export(Design.named("mote").with_options(["secure"]), "ip", **choices)
    assert not Path("ip").exists()


@pytest.mark.long
def test_its_driver_compiles_alone(exported):
    flags = ["-std=c11", "-ffreestanding", "-Wall", "-Werror", "-shared", "-fPIC", "-Wl,-z,defs"]
    includes = [f"-I{exported}/driver", f"-I{exported}/driver/include"]
    subprocess.run(["cc", *flags, *includes, *exported.glob("driver/**/*.c")], check=True)
