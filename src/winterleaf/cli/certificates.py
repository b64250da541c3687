"""The command that makes certificates and requests."""

from typing import Any

import click

from .. import files
from . import options
from .options import path_option
from .output import say
from .signers import KeyChoice, key_choice


@click.command()
@key_choice
@click.option("--subject", metavar="DN", help="The subject's name, as in 'CN=Signer,O=Example'.")
@path_option("--csr", metavar="CSR", required=False, help="Certify the subject of this request.")
@path_option(
    "--subject-key",
    metavar="PUB",
    required=False,
    help="Certify this public key, of any algorithm, under --subject.",
)
@options.params_option("The set of a raw XMSS^MT or SLH-DSA --subject-key.")
@path_option("--issuer", metavar="CERT", required=False, help="The key's own certificate, a CA's.")
@click.option("--request", is_flag=True, help="Make a request for the key, not a certificate.")
@click.option(
    "--purpose",
    type=click.Choice(["ca", "code-signing", "device"], case_sensitive=False),
    help="What the subject may do. [default: ca if self-signed, else code-signing]",
)
@click.option(
    "--days", type=int, metavar="N", help="[default: 20 years for a CA, else 10, at most CERT's]"
)
@path_option("-o", "--output", metavar="OUT", help="Where it goes: as PEM, or as DER to a .der.")
@options.force_option
def cert(
    choice: KeyChoice,
    subject: str | None,
    csr: str | None,
    subject_key: str | None,
    params: str | None,
    issuer: str | None,
    request: bool,
    output: str,
    force: bool,
    **profile: Any,
) -> None:
    """Make a self-signed certificate or a request, or issue a certificate. Each spends one index.

    \b
    Examples:
      winterleaf cert --key root.key --subject 'CN=Example Root' -o root.crt
      winterleaf cert --key signer.key --subject 'CN=Example Firmware' --request -o signer.csr
      winterleaf cert --key root.key --csr signer.csr --issuer root.crt -o signer.crt
    """
    from .. import certificates

    profile = {name: value for name, value in profile.items() if value is not None}
    if (subject is None) == (csr is None) or (csr and subject_key):
        raise click.UsageError("Give --subject, or else --csr.")
    if bool(issuer) != bool(csr or subject_key):
        raise click.UsageError("--issuer goes with --csr or --subject-key, and they need it.")
    if (request and (issuer or profile)) or (params and not subject_key):
        raise click.UsageError("--request takes only --subject, and --params needs --subject-key.")
    if choice.request_id is not None and not request:
        raise click.UsageError(
            "Each certificate has a new serial number and time, so drop --request-id."
        )
    inputs = csr, subject_key, issuer, *choice.inputs
    options.check_apart(*inputs)
    other = None
    if csr:
        other = certificates.Subject.of_request(options.source(csr))
    elif subject_key:
        other = certificates.Subject.of(subject or "", options.source(subject_key), params)
    path = options.output(output)
    with choice.open() as key:
        if other and issuer:
            unsigned = certificates.issue(key, other, options.source(issuer), **profile)
        elif request:
            unsigned = certificates.request(key, subject or "")
        else:
            unsigned = certificates.self_signed(key, subject or "", **profile)
        unsigned.save(path, force=force, keep=options.sources(*inputs))
    if not files.is_standard_output(path):
        say(f"{path}: {unsigned}.")


COMMANDS = [cert]
