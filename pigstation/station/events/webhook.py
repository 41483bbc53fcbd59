"""POSTs each event as JSON. It follows no redirect, and uses no proxy."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from urllib.parse import unquote

import urllib3
from urllib3.exceptions import HTTPError, NameResolutionError, ProtocolError, ReadTimeoutError

from pigstation.languages.text import gettext, joined
from pigstation.station.events.outbox import NotDelivered, NotReached, Receiver, cannot_reach
from pigstation.station.state.game import Json

TIMEOUT_SECONDS = 5.0
_BUSY = (408, 429)

logging.getLogger("urllib3").setLevel(logging.ERROR)  # It logs addresses, which can be secrets.


class Webhook(Receiver):
    """A web server that takes one POST for each event."""

    label = "Webhook"
    after_a_test = gettext(
        "The test was sent. Home Assistant accepts any webhook id, so this does not "
        "prove that the id is right."
    )

    def __init__(self, address: str) -> None:
        self._url = url = urllib3.util.parse_url(address)
        self._headers = urllib3.make_headers(
            user_agent="Pigstation",
            basic_auth=url.auth
            and unquote(url.auth if ":" in url.auth else f"{url.auth}:", "latin-1"),
        )

    def examine(self) -> str | None:
        try:
            with self._connecting() as pool:
                host, port = pool.host, pool.port
                with closing(pool.ConnectionCls(host, port, timeout=TIMEOUT_SECONDS)) as connection:
                    connection.connect()
        except NotDelivered as error:
            return str(error)
        return None

    def deliver(self, event: Json) -> None:
        path, headers = self._url.request_uri, self._headers
        with self._connecting() as pool:
            answer = pool.request("POST", path, json=event, headers=headers, preload_content=False)
            status = answer.status
            answer.close()
        if status >= 300:
            message = joined(
                gettext("{host} answered {status}.", host=self._url.host, status=status),
                _advice(status),
            )
            raise NotDelivered(message, is_worth_retrying=status >= 500 or status in _BUSY)

    @contextmanager
    def _connecting(self) -> Iterator[urllib3.HTTPConnectionPool]:
        """urllib3's own messages can quote the address, which may be a secret."""
        url, host = self._url.url, self._url.host
        try:
            with urllib3.connection_from_url(url, timeout=TIMEOUT_SECONDS, retries=False) as pool:
                yield pool
        except ReadTimeoutError as error:
            # A slow server has probably acted on the event, and must not get it twice.
            message = gettext(
                "{host} did not answer within {seconds} seconds.",
                host=host,
                seconds=TIMEOUT_SECONDS,
            )
            raise NotDelivered(message, is_worth_retrying=False) from error
        except ProtocolError as error:
            raise NotDelivered(
                gettext("{host} did not answer as a web server would.", host=host)
            ) from error
        except NameResolutionError as error:
            raise NotReached(
                gettext("{host} cannot be reached: no machine has that name.", host=host)
            ) from error
        except (HTTPError, OSError) as error:
            raise NotReached(cannot_reach(host, error)) from error


def _advice(status: int) -> str:
    if status < 400:
        return gettext("Redirects are not followed, so give the address that it leads to.")
    if status in (401, 403):
        return gettext("Check the password.")
    return (
        gettext("Check the address.")
        if status < 500 and status not in _BUSY
        else gettext("It is busy or faulty.")
    )
