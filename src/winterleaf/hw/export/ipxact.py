"""A block as an IP-XACT component (IEEE 1685-2014). PeakRDL writes its registers."""

import tempfile
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ...shipped import read_sources
from ..ports import Port
from ..tools import package_folder
from .block import Block, is_verilog

REGISTERS = "rtl/registers/wlf_regs.rdl"

_NAMESPACE = "http://www.accellera.org/XMLSchema/IPXACT/1685-2014"
# Arm's bus definitions: the library, name and version. Wishbone has none that tools agree on.
_AMBA = {
    "apb": ("AMBA4", "APB4", "r0p0_0"),
    "axi4-lite": ("AMBA4", "AXI4", "r0p0_0"),
    "ahb-lite": ("AMBA3", "AHBLite", "r2p0_0"),
}
_STREAM = "AMBA4", "AXI4Stream", "r0p0_0"
_LOGICAL = {"psel_i": "PSELx", "hsel_i": "HSELx"}
_OF_AHB5 = "hnonsec_i"


def systemrdl() -> str:
    (text,) = read_sources(f"hardware/{REGISTERS}").values()
    return text


def _tag(tag: str, *content: Element | str | int, **attributes: str) -> Element:
    element = Element(f"{{{_NAMESPACE}}}{tag}", attributes)
    for part in content:
        if isinstance(part, Element):
            element.append(part)
        else:
            element.text = str(part)
    return element


def _registers(block: Block) -> Element:
    """The component, with nothing but its name and its memory map."""
    package_folder("peakrdl_ipxact")
    from peakrdl_ipxact import IPXACTExporter
    from systemrdl.compiler import RDLCompiler

    with tempfile.TemporaryDirectory() as folder:
        source, result = Path(folder, "wlf_regs.rdl"), Path(folder, "wlf_regs.xml")
        source.write_text(systemrdl(), "utf-8")
        compiler = RDLCompiler()
        compiler.compile_file(str(source))
        names = {"vendor": "winterleaf", "library": "xmss", "version": version("winterleaf")}
        IPXACTExporter(**names).export(compiler.elaborate(), str(result), component_name=block.name)
        return ElementTree.parse(result).getroot()


def _interface(name: str, bus: tuple[str, ...], mode: Element, ports: list[Port]) -> Element:
    library, kind, revision = bus
    owner = {"vendor": "amba.com", "library": library, "version": revision}
    clocking = {"APB4": "P", "AHBLite": "H"}.get(kind, "A")
    pairs = {f"{clocking}CLK": "clk_i", f"{clocking}RESETn": "rst_ni"}
    for port in ports:
        pairs[_LOGICAL.get(port.name, port.name.removeprefix("dma_")[:-2].upper())] = port.name
    maps = (
        _tag(
            "portMap",
            _tag("logicalPort", _tag("name", logical)),
            _tag("physicalPort", _tag("name", physical)),
        )
        for logical, physical in pairs.items()
    )
    reference = _tag("abstractionRef", name=f"{kind}_rtl", **owner)
    return _tag(
        "busInterface",
        _tag("name", name),
        _tag("busType", name=kind, **owner),
        _tag("abstractionTypes", _tag("abstractionType", reference, _tag("portMaps", *maps))),
        mode,
    )


def _interfaces(block: Block, memory_map: str) -> Iterator[Element]:
    if bus := _AMBA.get(block.bus.name):
        ports = [p for p in block.ports if p in block.bus.ports and p.name != _OF_AHB5]
        mode = _tag("slave", _tag("memoryMapRef", memoryMapRef=memory_map))
        yield _interface("registers", bus, mode, ports)
    for group, role in ("dma", "slave"), ("stream", "master"):
        if ports := [port for port in block.ports if port.group == group]:
            yield _interface(group, _STREAM, _tag(role), ports)


def _port(port: Port) -> Element:
    wire = _tag("wire", _tag("direction", "out" if port.is_output else "in"))
    if port.width > 1:
        wire.append(_tag("vectors", _tag("vector", _tag("left", port.width - 1), _tag("right", 0))))
    use = [_tag("description", port.use)] if port.use else []
    return _tag("port", _tag("name", port.name), *use, wire)


def _model(block: Block, language: str) -> Element:
    view = _tag("view", _tag("name", "rtl"), _tag("componentInstantiationRef", "rtl"))
    instantiation = _tag(
        "componentInstantiation",
        _tag("name", "rtl"),
        _tag("language", language.lower()),
        _tag("moduleName", block.top),
        _tag("fileSetRef", _tag("localName", "rtl")),
    )
    ports = _tag("ports", *map(_port, block.ports))
    return _tag("model", _tag("views", view), _tag("instantiations", instantiation), ports)


def component(block: Block, sources: list[str]) -> str:
    root = _registers(block)
    maps = root[-1]
    if interfaces := list(_interfaces(block, maps.findtext("*/{*}name", ""))):
        root.insert(len(root) - 1, _tag("busInterfaces", *interfaces))
    language = "verilog" if is_verilog(sources) else "systemVerilog"
    files = (_tag("file", _tag("name", s), _tag("fileType", f"{language}Source")) for s in sources)
    root.append(_model(block, language))
    root.append(_tag("fileSets", _tag("fileSet", _tag("name", "rtl"), *files)))
    root.append(_tag("description", block.origin))
    ElementTree.register_namespace("ipxact", _NAMESPACE)
    ElementTree.indent(root)
    return ElementTree.tostring(root, "unicode", xml_declaration=True) + "\n"
