"""Every reader of files and of the agent's protocol, under atheris.

Each gives a sound result, or one line that says why not.
An input's first byte picks the reader. The rest is the file, or for a stored file the edits to one.
"""

import base64
import gc
import inspect
import io
import json
import shutil
import sqlite3
import struct
import sys
import warnings
from contextlib import chdir, closing, contextmanager, suppress
from itertools import product
from pathlib import Path
from unittest import mock

import atheris
from asn1crypto import parser, pem

from winterleaf import (
    Cms,
    PublicKey,
    SigningKey,
    WinterleafError,
    WinterleafWarning,
    WolfBoot,
    certificates,
    describe,
    read_log,
    record_id,
)
from winterleaf.agent.protocol import Channel
from winterleaf.agent.server import AgentServer, Client
from winterleaf.formats import envelopes, manifest, private, public
from winterleaf.formats.cose import Cose
from winterleaf.pkcs11.uri import Uri

PARAMS, USED = "XMSSMT-SHA2_4/2_192_w4", 3
HSS = "LMS_SHA256_M24_H5_W8_H5_W8"
SEEDS = bytes(range(72))
FORMAT_1 = Path(__file__).parents[2] / "fixtures/format-1/copies"  # its `copy` has signed 5 too


@contextmanager
def may_refuse():
    try:
        yield
    except WinterleafError as error:
        assert str(error).isprintable(), ascii(error)


class Readers:
    """Makes a genuine key in the current folder, with all the files that come from it."""

    def __init__(self):
        options = {"passphrase": None, "seeds": SEEDS, "unused": range(16)}
        with SigningKey.generate("whole", PARAMS, record="other", **options) as key:
            key.split_for_device("device", to=record_id("other"))
        Path("store").mkdir()
        with SigningKey.generate("store/key", PARAMS, record="store", **options) as key:
            self.signature = key.sign_many([b"message"] * USED)[0]
        self.key = key.public_key
        stored = [path for path in Path("store").iterdir() if path.stat().st_size]
        self.today = {path.name: path.read_bytes() for path in sorted(stored)}
        self.format_1 = {
            "key": (FORMAT_1 / "copy").read_bytes(),
            "record.sqlite": (FORMAT_1 / "record.sqlite").read_bytes(),
        }
        self.all = [self.public_key, self.signature_file, self.foreign_key, self.any_file]
        self.all += [self.stored_bytes, self.database_values, self.requests, self.manifest]
        self.all += [self.envelope, self.certificate_input, self.token_uri, self.subject_name]
        self.lms = SigningKey.generate(
            "lms", "LMS_SHA256_M24_H5_W8", passphrase=None, record="lms.d"
        )
        options["seeds"] = SEEDS[::-1]
        self.held = SigningKey.generate("held", PARAMS, record="agent", **options)
        self.agent = AgentServer([self.held])

    def __call__(self, data):
        if data:
            with may_refuse():
                self.all[data[0] % len(self.all)](data[1:])

    def public_key(self, data):
        with may_refuse():
            assert PublicKey.from_bytes(data, PARAMS).params == self.key.params
        key = PublicKey.from_bytes(data)
        for form in ("pem", "der", "raw"):
            assert PublicKey.from_bytes(key.export(form), key.params).raw == key.raw

    def signature_file(self, data):
        self.key.verify_file(io.BytesIO(b"message"), io.BytesIO(data))
        assert public.read_signature(data) == self.signature

    def foreign_key(self, data):
        for form in ("botan", "reference", "bouncycastle", "hash-sigs", "wolfboot", "pkcs8"):
            with may_refuse():
                named = self.key.params if form in ("reference", "bouncycastle") else None
                keys = private.read_private_key(data, form, named, "secret")
                for key in keys:
                    assert len(key.seeds) == key.params.seed_bytes
                    assert key.index < (key.end or key.params.capacity) <= key.params.capacity

    def any_file(self, data):
        Path("file").write_bytes(data)
        describe("file")

    def requests(self, data):
        replies = []
        self.agent.serve(Channel(io.BytesIO(data), replies.append), Client("a", 2), may_relay=True)
        for reply in replies:
            assert "internal error" not in json.loads(reply.partition(b"\n")[0]).get("message", "")

    def manifest(self, data):
        for name in manifest.decode(data):
            assert not {b"", b".", b".."} & {*name.split(b"/")}

    def envelope(self, data):
        """It is valid only with a signature that the key has made."""
        for form, content in product(("raw", "cms", "cose", "wolfboot"), (None, b"message")):
            with may_refuse():
                sources = [io.BytesIO(each) for each in (content, data) if each is not None]
                index = self.lms.public_key.verify_file(*sources, form=form)
                assert index < self.lms.info().next_index
        for kind in envelopes.NOUNS:
            envelopes.signatures_in(kind, data)

    def certificate_input(self, data):
        subject = certificates.Subject.of("CN=Subject", self.key)
        for read in (
            lambda file: Cms(file).prepare(self.lms.public_key, b""),
            lambda file: certificates.issue(self.lms, subject, file),
            lambda file: certificates.Subject.of("CN=Subject", file),
            certificates.Subject.of_request,
        ):
            with may_refuse():
                read(io.BytesIO(data))

    def token_uri(self, data):
        assert Uri.parse(data.decode(errors="replace")).text("module-path")

    def subject_name(self, data):
        assert str(certificates.request(self.lms, data.decode(errors="replace")))

    def envelopes(self):
        made = [certificates.self_signed(self.lms, "CN=A").sign(form) for form in ("pem", "der")]
        made.append(certificates.request(self.lms, "CN=A").sign("der"))
        for form in Cms(), Cms(io.BytesIO(made[0])), Cose(), WolfBoot(1, 1024):
            unsigned = form.prepare(self.lms.public_key, b"message")
            made.append(unsigned.finish(self.lms.sign(unsigned.message)))
        return made

    def stored_bytes(self, data):
        edits, path = self._restore(data, [self.today, self.format_1])
        content = bytearray(path.read_bytes())
        while edits.remaining_bytes():
            content[edits.ConsumeIntInRange(0, len(content) - 1)] = edits.ConsumeUInt(1)
        path.write_bytes(content)
        self._use_key()

    def database_values(self, data):
        edits, path = self._restore(data, [self.format_1])
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute("PRAGMA synchronous = OFF")
            columns = connection.execute(
                "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
            ).fetchall()
            for _ in range(edits.ConsumeIntInRange(1, 3)):
                table, column = edits.PickValueInList(columns)
                kinds = [edits.ConsumeInt, edits.ConsumeBytes, edits.ConsumeUnicodeNoSurrogates]
                kind = edits.PickValueInList(kinds)
                value = kind(edits.ConsumeIntInRange(0, 8 if kind == kinds[0] else 80))
                with suppress(sqlite3.IntegrityError):
                    connection.execute(f"UPDATE {table} SET {column} = ?", [value])
        self._use_key()

    def _restore(self, data, stores):
        edits = atheris.FuzzedDataProvider(data)
        genuine = edits.PickValueInList(stores)
        shutil.rmtree("store")
        Path("store").mkdir()
        for name, content in genuine.items():
            Path("store", name).write_bytes(content)
        return edits, Path("store", edits.PickValueInList([*genuine]))

    def _use_key(self):
        """With one file damaged, the others still keep used indices unsigned, even where the
        operator states whatever the key file says."""
        for read in (describe, lambda path: read_log(path, record="store")):
            with may_refuse():
                read("store/key")
        with SigningKey.open("store/key", record="store") as key:
            key.recover(unused=range(key.info().next_index, key.info().end_index))
            signature = key.sign(b"message")
        key.public_key.verify(b"message", signature)
        assert key.params.index_of(signature) >= USED

    def examples(self):
        """A valid input of each kind, for the search to start from."""
        key, n = self.key, self.key.params.n
        sk_seed, sk_prf = SEEDS[:n], SEEDS[n : 2 * n]
        oid, index = key.raw[:4], bytes(key.params.index_bytes)
        info = key.export("der")
        algorithm = info[2 : 4 + info[3]]
        certificate = sequence(sequence(*[sequence()] * 5, info), algorithm, tagged(3, b"\0"))
        botan = key.raw + index + sk_prf + sk_seed
        pkcs8 = sequence(tagged(2, b"\0"), algorithm, tagged(4, tagged(4, botan)))

        keys = [key.raw, key.raw.hex().encode(), info, certificate, key.export()]
        keys.append(key.export().decode().encode("utf-16"))
        signatures = [self.signature, base64.encodebytes(self.signature)]
        foreign = [botan, pkcs8, pem.armor("PRIVATE KEY", pkcs8)]
        foreign.append(oid + index + sk_seed + sk_prf + key.root + key.pub_seed)
        foreign.append(bytes(8) + b"\x63\x54".ljust(8, b"\xff") + SEEDS[:48])
        foreign.append(struct.pack(">IQII", 1, 0, 5, 4) + SEEDS[:48])
        with SigningKey.generate("hss", HSS, passphrase=None, record="other") as hss:
            keys += [hss.public_key.raw, hss.public_key.raw[4:], hss.public_key.export()]
            hss_signature = hss.sign(b"message")
        with SigningKey.generate(
            "slh", "SLH-DSA-SHA2-128f", passphrase=None, record="other"
        ) as slh:
            keys += [slh.public_key.export(), slh.public_key.export("der")]
            with mock.patch("winterleaf.formats.pkcs8._ITERATIONS", 1):
                exported = [slh.export_private(passphrase=each) for each in (None, "secret")]
            foreign += [pem.unarmor(each)[2] for each in exported]
        others = [*keys, self.signature, hss_signature, Path("device").read_bytes()]
        own = {"key": self.held.public_key.fingerprint, "size": 1}
        asked = [{"op": "keys"}, {"op": "relay", "client": "b", "limit": 1, "keys": []}]
        asked += [{"op": "sign", "id": "1", "name": "n"} | own, {"op": "recognise"} | own]
        asked.append({"op": "sign", "id": "2", "context": "00", "prehash": "sha256"} | own)
        requests = [json.dumps({"version": 1} | each).encode() + b"\nm" for each in asked]
        manifests = [b"0" * 64 + b"  a/b\n", b"\\" + b"0" * 64 + b" *./a\\n\r\n"]
        kinds = [keys, signatures, foreign, others, [b""], [b"\1" * 8], requests, manifests]
        others += (signed := self.envelopes())
        foreign.append(index + sk_seed + sk_prf + key.root + key.pub_seed + key.raw)
        uris = [b"pkcs11:token=a%20b;id=%01;type=private?module-path=m&pin-value=1"]
        kinds += [signed, [*signed[:3], info], uris, [b"CN=a\\,b+O=c, C=DE", b"/O=a/CN=b"]]
        for reader, files in enumerate(kinds):
            yield from (bytes([reader]) + content for content in files)


def tagged(tag, content):
    return parser.emit(0, 0, tag, content)


def sequence(*members):
    return parser.emit(0, 1, 16, b"".join(members))


def instrument(*packages):
    """The import hook of atheris passes over an editable install."""
    for function in filter(inspect.isfunction, gc.get_objects()):
        if function.__globals__["__name__"].partition(".")[0] in packages:
            atheris.instrument_func(function)


def main():
    """Takes libFuzzer's options, and last the folder of the corpus."""
    warnings.simplefilter("error")
    warnings.simplefilter("ignore", WinterleafWarning)
    corpus, findings = Path(sys.argv.pop()).resolve(), f"-artifact_prefix={Path.cwd()}/"
    shutil.rmtree("scratch", ignore_errors=True)
    Path("scratch").mkdir()
    with chdir("scratch"), mock.patch("winterleaf.formats.pkcs8._MOST_ITERATIONS", 100):
        readers = Readers()
        for number, example in enumerate(readers.examples()):
            (corpus / f"example-{number}").write_bytes(example)
        instrument("winterleaf", "asn1crypto")
        atheris.Setup([*sys.argv, findings, str(corpus)], readers)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
