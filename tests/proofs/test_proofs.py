"""The quickest proofs of the RTL. `python -m tests.proofs` runs them all, and CBMC's."""

from pathlib import Path

import pytest

from tests.proofs import hardware, verifier
from tests.proofs.proof import read

PROOFS = {proof.name: proof for proof in [*hardware.PROOFS, *verifier.PROOFS]}


@pytest.mark.long
@pytest.mark.parametrize(
    "name",
    ["apb", "axil", "fold", "layout-core-multi", "reservation-core-1x1", "verdict-core-verify"],
)
def test_the_proof_holds_and_reaches_its_covers(name):
    PROOFS[name].prove(Path.cwd())


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "broken"), [("axil", "asks_for_the_write"), ("verdict-core-verify", "fails_closed")]
)
def test_a_planted_bug_breaks_a_proof(name, broken):
    proof = PROOFS[name]
    assert broken in proof.refute(proof.mutants[0], Path.cwd())


def test_every_planted_bug_still_fits_the_sources():
    for mutant in (mutant for proof in PROOFS.values() for mutant in proof.mutants):
        assert mutant.new in mutant.planted_in(read(mutant.path))[mutant.path]
