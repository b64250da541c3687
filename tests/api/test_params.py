import csv
import pickle

import pytest

from winterleaf import FormatError, Params

from ..support import shared


def test_the_standard_sets_match_their_table():
    with shared("specs/parameter-sets.csv").open() as file:
        rows = list(csv.DictReader(file))
    listed = [params.name for params in Params.all_standard() if "XMSS" in params.scheme]
    assert listed == [row["name"] for row in rows]
    for row in rows:
        params = Params.named(row["name"].lower())
        assert params.standard and params.hash == row["hash"]
        assert params == Params.from_oid(int(row["oid"], 16), multi_tree=row["d"] != "1")
        for column in ("n", "h", "d", "index_bytes", "public_key_bytes", "signature_bytes"):
            assert getattr(params, column) == int(row[column])
        assert (params.native.len, params.native.padding) == (int(row["len"]), int(row["padding"]))


@pytest.mark.parametrize(
    "name", ["XMSS-SHA2_4_256_w16", "XMSS-SHAKE256_10_192_w4", "XMSSMT-SHAKE_60/60_512_w256"]
)
def test_a_non_standard_set_has_a_private_oid_that_names_it(name):
    params = Params.named(name)
    assert params.name == name and not params.standard and params.oid >= 0xDDDDDDDD
    assert Params.from_oid(params.oid, multi_tree=params.multi_tree) == params
    assert pickle.loads(pickle.dumps(params)) == params
    with pytest.raises(FormatError):
        Params.from_oid(params.oid, multi_tree=not params.multi_tree)


def test_a_standard_set_has_one_name_and_one_oid():
    assert Params.named("XMSS-SHA2_10_256_w16") == Params.named("XMSS-SHA2_10_256")
    with pytest.raises(FormatError):
        Params.from_oid(0xE004010A, multi_tree=False)


@pytest.mark.parametrize(
    "name",
    [
        "",
        "XMSS-SHA2_11_256",
        "XMSS-SHA2_10_384",
        "XMSS-SHA2_10_256x",
        "XMSS-SHA2_10_256\0",
        "XMSS-SHA2_20/2_256",
        "XMSSMT-SHA2_20_256",
        "XMSSMT-SHA2_20/1_256_w16",
        "XMSSMT-SHA2_20/0_256_w16",
        "XMSSMT-SHA2_20/3_256_w16",
        "XMSSMT-SHA2_64/8_256_w16",
        "XMSS-SHA2_0_256_w16",
        "XMSS-SHA2_25_256_w16",
        "XMSS-SHA2_4_256_w12",
        "XMSS-SHA2_4_256_w512",
        "XMSS-SHA2_4294967306_256",
    ],
)
def test_other_names_are_refused(name):
    with pytest.raises(FormatError, match="is not a parameter set"):
        Params.named(name)


@pytest.mark.parametrize("oid", [0, 22, 0xE0840104, 0xF0040104, 2**32 + 1, -1])
def test_other_oids_are_refused(oid):
    with pytest.raises(FormatError):
        Params.from_oid(oid, multi_tree=False)
