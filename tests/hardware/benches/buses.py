"""A third party's master for each bus, behind one interface."""

import logging
import random

from cocotb.triggers import ClockCycles
from cocotbext.ahb import AHBBus, AHBLiteMaster, AHBMonitor, AHBResp
from cocotbext.apb import ApbBus, ApbMaster
from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiResp
from cocotbext.wishbone.driver import WBOp, WishboneMaster


class Ports:
    """Shows the bus libraries a design's ports without their _i and _o, or under other names."""

    def __init__(self, dut, **renamed):
        self._name, self._log = dut._name, dut._log
        for port in dut:
            if port._name.endswith(("_i", "_o")) and port._name not in renamed:
                setattr(self, port._name[:-2], port)
        for name, new in renamed.items():
            if new:
                setattr(self, new, getattr(dut, name))


class Master:
    privileged = secure = True
    stalls = False

    def stall(self):
        self.stalls = True

    @property
    def prot(self):
        """As APB and AXI encode it."""
        return self.privileged | (not self.secure) << 1

    async def read(self, address, error=False):
        [(word, failed)] = await self.transfer([(address, None)])
        assert failed == error
        return word

    async def write(self, address, data, error=False):
        [(_, failed)] = await self.transfer([(address, data)])
        assert failed == error


class Apb(Master):
    def __init__(self, dut):
        self.master = ApbMaster(ApbBus.from_entity(Ports(dut)), dut.clk_i)
        self.master.log.setLevel(logging.ERROR)

    def stall(self):
        self.master.enable_backpressure(random.getrandbits(16))

    async def read(self, address, error=False):
        data = await self.master.read(address, prot=self.prot, error_expected=error)
        return int.from_bytes(data, "little")

    async def write(self, address, data, error=False):
        strobes = (1 << len(data)) - 1
        await self.master.write(address, data.ljust(4), strobes, self.prot, error_expected=error)


class Axil(Master):
    def __init__(self, dut):
        bus = AxiLiteBus.from_entity(Ports(dut))
        self.master = AxiLiteMaster(bus, dut.clk_i, dut.rst_ni, reset_active_level=False)
        dut._log.setLevel(logging.ERROR)

    def stall(self):
        write, read = self.master.write_if, self.master.read_if
        for channel in (
            write.aw_channel,
            write.w_channel,
            write.b_channel,
            read.ar_channel,
            read.r_channel,
        ):
            channel.set_pause_generator(iter(lambda: random.random() < 0.4, None))

    async def read(self, address, error=False):
        reply = await self.master.read(address, 4, self.prot)
        assert reply.resp == (AxiResp.SLVERR if error else AxiResp.OKAY)
        return int.from_bytes(reply.data, "little")

    async def write(self, address, data, error=False):
        reply = await self.master.write(address, data, self.prot)
        assert reply.resp == (AxiResp.SLVERR if error else AxiResp.OKAY)


class Ahb(Master):
    """The library's monitor checks the protocol. Its master drives no PROT, so that is set here."""

    def __init__(self, dut):
        ports = Ports(dut, hreadyout_o="hready", hready_i="hready_in", hprot_i="", hnonsec_i="")
        self.dut, bus = dut, AHBBus.from_entity(ports)
        self.master = AHBLiteMaster(bus, dut.clk_i, dut.rst_ni, timeout=10_000)
        AHBMonitor(bus, dut.clk_i, dut.rst_ni)

    async def transfer(self, transfers):
        """Takes an address and bytes, or None to read, for each. They overlap as AHB allows."""
        await ClockCycles(self.dut.clk_i, 1 + self.stalls * random.randrange(3))
        self.dut.hprot_i.value, self.dut.hnonsec_i.value = self.privileged << 1, not self.secure
        replies = await self.master.custom(
            [address for address, _ in transfers],
            [int.from_bytes(data or b"", "little") for _, data in transfers],
            [int(data is not None) for _, data in transfers],
            [len(data) if data else 4 for _, data in transfers],
        )
        return [(int(reply["data"], 16), reply["resp"] == AHBResp.ERROR) for reply in replies]


class Wishbone(Master):
    ERR = 2

    def __init__(self, dut):
        ports = Ports(dut, wb_dat_i="wb_datwr", wb_dat_o="wb_datrd")
        self.master = WishboneMaster(ports, "wb", dut.clk_i)

    async def transfer(self, transfers):
        """The same, in one cycle of the bus."""
        replies = await self.master.send_cycle(
            [
                WBOp(
                    address // 4,
                    data and int.from_bytes(data, "little"),
                    idle=self.stalls * random.randrange(3),
                    sel=(1 << len(data)) - 1 if data else 15,
                    acktimeout=10_000,
                )
                for address, data in transfers
            ]
        )
        return [(int(reply.datrd), reply.ack == self.ERR) for reply in replies]


MASTERS = {
    "winterleaf_apb": Apb,
    "winterleaf_axil": Axil,
    "winterleaf_ahb": Ahb,
    "winterleaf_wishbone": Wishbone,
}
