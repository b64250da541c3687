"""The top modules' ports: one table for the RTL, the bench, the IP-XACT and the manual."""

from collections.abc import Container
from dataclasses import dataclass

from ..errors import FormatError

ALWAYS = "always"


@dataclass(frozen=True)
class Port:
    name: str
    width: int = 1
    use: str = ""
    group: str = ALWAYS  # a design has it if `Design.port_groups` does

    @property
    def is_output(self) -> bool:
        return self.name.endswith("_o")

    @property
    def direction(self) -> str:
        return "output" if self.is_output else "input"

    @property
    def range(self) -> str:
        return f"[{self.width - 1}:0]" if self.width > 1 else ""

    @property
    def tied_off(self) -> str:
        """An input's value while nothing drives it: its reset is released, and all else is low."""
        return f"{self.width}'d{self.name.endswith('_ni'):d}"


def _ports(names: str, group: str = ALWAYS) -> tuple[Port, ...]:
    """Reads `NAME` or `NAME:WIDTH`, for ports that a bus's standard explains."""
    parts = (name.partition(":") for name in names.split())
    return tuple(Port(name, int(width or 1), group=group) for name, _, width in parts)


@dataclass(frozen=True)
class Bus:
    name: str
    title: str
    short: str  # in the names of its modules
    ports: tuple[Port, ...]
    is_clocked: bool = False  # its adapter has flip-flops
    needs_ready: bool = False  # its adapter cannot leave the request to the master until it ends

    @property
    def top(self) -> str:
        return f"winterleaf_{self.short}"

    @property
    def adapter(self) -> str:
        return f"wlf_{self.short}_adapter"

    @property
    def has_prot(self) -> bool:
        return any(port.group == "prot" for port in self.ports)

    def ports_of(self, groups: Container[str]) -> list[Port]:
        """Those of its top module, for a design that has these groups."""
        ports = (*CLOCKING, *self.ports, *OTHERS)
        return [port for port in ports if port.group == ALWAYS or port.group in groups]

    @staticmethod
    def named(name: str) -> "Bus":
        if name.lower() not in BUSES:
            raise FormatError(f"{name[:60]!r} is not a bus; choose from {', '.join(BUSES)}")
        return BUSES[name.lower()]


_APB = _ports(
    "psel_i penable_i pwrite_i paddr_i:12 pwdata_i:32 pstrb_i:4 pready_o prdata_o:32 pslverr_o"
)
_AXIL = _ports(
    "awaddr_i:12 awvalid_i awready_o wdata_i:32 wstrb_i:4 wvalid_i wready_o bresp_o:2 bvalid_o "
    "bready_i araddr_i:12 arvalid_i arready_o rdata_o:32 rresp_o:2 rvalid_o rready_i"
)
_AHB = (
    *_ports("hsel_i haddr_i:12 htrans_i:2 hsize_i:3 hwrite_i hwdata_i:32"),
    Port("hready_i", 1, "the bus's HREADY"),
    *_ports("hreadyout_o hresp_o hrdata_o:32"),
)
_AHB_PROT = (
    Port("hprot_i", 4, "only the option `privileged` reads it", "prot"),
    Port("hnonsec_i", 1, "high for a non-secure master; tying it low turns `secure` off", "prot"),
)
_WISHBONE = _ports(
    "wb_cyc_i wb_stb_i wb_we_i wb_adr_i:10 wb_sel_i:4 wb_dat_i:32 wb_dat_o:32 wb_ack_o wb_err_o"
)

BUSES = {
    bus.name: bus
    for bus in (
        Bus("apb", "APB4", "apb", _APB + _ports("pprot_i:3", "prot")),
        Bus(
            "axi4-lite",
            "AXI4-Lite",
            "axil",
            _AXIL + _ports("awprot_i:3 arprot_i:3", "prot"),
            is_clocked=True,
            needs_ready=True,
        ),
        Bus(
            "ahb-lite",
            "AHB-Lite",
            "ahb",
            _AHB + _AHB_PROT,
            is_clocked=True,
        ),
        Bus("wishbone", "Wishbone B4", "wishbone", _WISHBONE),
    )
}

CLOCKING = (
    Port("clk_i", 1, "the only clock"),
    Port("rst_ni", 1, "an asynchronous reset, active low, which must rise in step with the clock"),
)
OTHERS = (
    Port("irq_o", 1, "high while an enabled event is set"),
    Port("alert_o", 1, "high after a tamper or a fault"),
    Port("zeroise_i", 1, "one high cycle zeroises the design; tie it low if unused"),
    Port("sideload_i", 256, "SK_SEED from a key manager, first byte leftmost", "sideload"),
    Port("sideload_valid_i", 1, "that seed is offered; tie it low if unused", "sideload"),
    Port("sideload_first_i", 21, "the first index of that seed's reservation", "reservation"),
    Port("sideload_end_i", 21, "the index after its last", "reservation"),
    Port("sideload_raw_i", 1, "the seed comes without a reservation", "reservation"),
    Port("nodes_valid_o", 1, "a request to the external node memory", "nodes"),
    Port("nodes_write_o", 1, "it is a write", "nodes"),
    Port("nodes_address_o", 24, "its word's number", "nodes"),
    Port("nodes_data_o", 32, "the word to write", "nodes"),
    Port("nodes_ready_i", 1, "the request ends in this cycle", "nodes"),
    Port("nodes_data_i", 32, "the word that is read, in that cycle", "nodes"),
    Port("tvalid_o", 1, "the AXI4-Stream of a tree's nodes, or a batch's roots", "stream"),
    Port("tready_i", 1, "the node is taken", "stream"),
    Port("tdata_o", 256, "the node, first byte in bits 7:0", "stream"),
    Port("tuser_o", 32, "its height and its index, or its number in the batch", "stream"),
    Port("tlast_o", 1, "it is the root", "stream"),
    Port("dma_tvalid_i", 1, "the AXI4-Stream of the signature and the message", "dma"),
    Port("dma_tready_o", 1, "the beat is taken", "dma"),
    Port("dma_tdata_i", 32, "four bytes, the first in bits 7:0", "dma"),
    Port("dma_tkeep_i", 4, "the bytes that count: all, but in a message's last beat", "dma"),
    Port("dma_tlast_i", 1, "the beat ends the signature or the message", "dma"),
    Port("test_mode_i", 1, "asks for test mode, which only `rst_ni` ends; low in use", "test"),
    Port("test_ready_o", 1, "the design is zeroised, and in test mode", "test"),
    Port(
        "test_rst_ni", 1, "the tester's reset, which works only in test mode; high in use", "test"
    ),
    Port(
        "scan_enable_i", 1, "the scan enable, which also opens any clock gate; low in use", "test"
    ),
    Port("scan_enable_o", 1, "the same, in test mode alone: use it for the scan chains", "test"),
)
EVERY_GROUP = frozenset({"prot", *(port.group for port in OTHERS)})
