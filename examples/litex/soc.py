"""A LiteX system around the exported block: a VexRiscv, memories, a UART and LiteX's DMA reader."""

from pathlib import Path

from litex.build.generic_platform import GenericPlatform, Pins, Subsignal
from litex.build.io import CRG
from litex.gen import LiteXModule
from litex.soc.cores.dma import WishboneDMAReader
from litex.soc.integration import export
from litex.soc.integration.soc import SoCRegion
from litex.soc.integration.soc_core import SoCCore
from litex.soc.interconnect import wishbone
from litex.soc.interconnect.csr import CSRStorage
from litex.soc.interconnect.csr_eventmanager import EventManager, EventSourceLevel
from migen import ClockSignal, Instance, Mux, ResetSignal, Signal

RAM_BYTES = 2 << 20

_UART = {"source_valid": 1, "source_ready": 1, "source_data": 8}
_UART |= {"sink_valid": 1, "sink_ready": 1, "sink_data": 8}
_PINS = [
    ("clock", 0, Pins(1)),
    ("serial", 0, *(Subsignal(name, Pins(width)) for name, width in _UART.items())),
]


class Winterleaf(LiteXModule):
    """All that it takes to add the block. `bus` is its registers, and `dma.bus` reads memory."""

    def __init__(self) -> None:
        self.bus = bus = wishbone.Interface()
        self.ev = EventManager()
        self.ev.raised = EventSourceLevel(name="raised")
        self.ev.finalize()
        # LiteX's reader reverses a word's bytes unless it is told "big", and has no TKEEP.
        self.dma = dma = WishboneDMAReader(wishbone.Interface(), endianness="big", with_csr=True)
        self.last_keep = CSRStorage(4, name="last_keep")
        self.specials += Instance(
            "winterleaf_wishbone",
            i_clk_i=ClockSignal(),
            i_rst_ni=~ResetSignal(),
            i_wb_cyc_i=bus.cyc,
            i_wb_stb_i=bus.stb,
            i_wb_we_i=bus.we,
            i_wb_adr_i=bus.adr[:10],
            i_wb_sel_i=bus.sel,
            i_wb_dat_i=bus.dat_w,
            o_wb_dat_o=bus.dat_r,
            o_wb_ack_o=bus.ack,
            o_wb_err_o=bus.err,
            o_irq_o=self.ev.raised.trigger,
            o_alert_o=Signal(),
            i_zeroise_i=0,
            i_dma_tvalid_i=dma.source.valid,
            o_dma_tready_o=dma.source.ready,
            i_dma_tdata_i=dma.source.data,
            i_dma_tkeep_i=Mux(dma.source.last, self.last_keep.storage, 0b1111),
            i_dma_tlast_i=dma.source.last,
        )


def write_system(folder: Path) -> list[Path]:
    """Writes system.v and the headers in generated/, and returns the CPU's sources. The memories
    read system_rom.init and system_main_ram.init when a simulation starts."""
    platform = GenericPlatform("simulation", _PINS)
    soc = SoCCore(
        platform,
        clk_freq=100_000_000,
        integrated_rom_size=0x20000,
        integrated_rom_init=[0] * 0x4000,
        integrated_sram_size=0x8000,
        integrated_main_ram_size=RAM_BYTES,
        integrated_main_ram_init=[0],
        uart_name="sim",
        timer_uptime=True,
    )
    soc.crg = CRG(platform.request("clock"))

    soc.winterleaf = block = Winterleaf()
    soc.bus.add_slave("winterleaf", block.bus, SoCRegion(0x8000_0000, 0x1000, cached=False))
    soc.bus.add_master("winterleaf_dma", block.dma.bus)
    soc.irq.add("winterleaf")

    soc.finalize()
    fragment = soc.get_fragment()
    platform.finalize(fragment)
    system = platform.get_verilog(fragment, name="system")
    (folder / "system.v").write_text(system.main_source)
    for name, text in system.data_files.items():
        (folder / name).write_text(text)
    headers = {
        "csr.h": export.get_csr_header(soc.csr_regions, soc.constants),
        "soc.h": export.get_soc_header(soc.constants),
        "mem.h": export.get_mem_header(soc.mem_regions),
    }
    (folder / "generated").mkdir()
    for name, text in headers.items():
        (folder / "generated" / name).write_text(text)
    return [Path(source[0]) for source in platform.sources]
