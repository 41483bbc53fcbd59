"""The certificate with which the station serves HTTPS. Nobody vouches for it but the station."""

import socket
import ssl
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pigstation.station.files import write_whole

_VALID = timedelta(days=820)
"""Apple's systems refuse any that lasts over 825 days."""
_RENEW_AFTER = timedelta(days=730)


def kept_certificate(data_dir: Path) -> Path:
    """The file of the certificate and its key. It is kept, so that a phone seldom warns."""
    path = data_dir / "certificate.pem"
    with suppress(OSError):
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)
        if time.time() - path.stat().st_mtime < _RENEW_AFTER.total_seconds():
            return path
    write_whole(path, _new_certificate(), private=True)
    return path


def _new_certificate() -> bytes:
    # These are loaded here because they take memory, and are needed once in two years.
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key, start = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - timedelta(days=1)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Pigstation")])
    local_name = f"{socket.gethostname().partition('.')[0]}.local"
    names = [x509.DNSName(name) for name in ("localhost", local_name) if name.isascii()]
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + _VALID)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([x509.OID_SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, unlocked = serialization.Encoding.PEM, serialization.NoEncryption()
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, unlocked)
    return private + certificate.public_bytes(pem)
