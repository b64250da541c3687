"""Designs that no user can build, since they are not safe. Each is a change to the RTL's text."""

from dataclasses import asdict, dataclass

from winterleaf.hw import Design

Edit = tuple[str, str, str]  # a file, some text of it, and what takes that text's place

UNCHECKED: tuple[Edit, ...] = (
    ("tree/wlf_operation.sv", "Checks = has_check(Config)", "Checks = 1'b0"),
    ("tree/wlf_tree.sv", ".Checks(has_check(Config))", ".Checks(1'b0)"),
    ("tree/wlf_store.sv", "Parity || has_check(Config)", "Parity"),
    ("schemes/wlf_check.sv", "fault_o   <= is_wrong", "fault_o   <= 1'b0"),
)

# SLH-DSA-128f has two layers of two leaves, over two small trees of FORS.
SMALL_HYPERTREE: Edit = (
    "common/wlf_scheme_pkg.sv",
    "hypertree(22, 3, 6, 33)",
    "hypertree(2, 1, 2, 2)",
)

# The same, and a one-time key signs 16 bits.
TOY = SMALL_HYPERTREE, ("common/wlf_scheme_pkg.sv", "int bits = 8 * n;", "int bits = 16;")


@dataclass(frozen=True)
class Variant(Design):
    edits: tuple[Edit, ...] = ()

    @classmethod
    def of(cls, name: str, edits: tuple[Edit, ...]) -> "Variant":
        return cls(**asdict(Design.named(name)), edits=edits)

    def rtl(self) -> dict[str, str]:
        texts = super().rtl()
        for name, old, new in self.edits:
            if texts[path := f"hardware/rtl/{name}"].count(old) != 1:
                raise LookupError(f"{path} does not hold `{old}` exactly once")
            texts[path] = texts[path].replace(old, new)
        return texts
