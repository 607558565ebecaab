"""What one host, and one address, may ask of a shared server. docs/server.md states these."""

from typing import NamedTuple


class Limits(NamedTuple):
    megabytes: int = 200  # in a host's folder. Past it no night is added; a quarter further, nothing is.
    nights: int = 500  # and as many again that are deleted
    guests: int = 400  # on one night. The pages of a larger one would keep other hosts' taps waiting.
    file_megabytes: int = 32
    uploaded_megabytes: int = 200  # in an hour
    heavy_seconds: int = 120  # of PDFs, workbooks, pictures, lists, files and forecasts, in ten minutes
    heavy_waiting: int = 8  # such jobs. A host's run one at a time.
    requests_waiting: int = 2_000
    hosts_at_an_address: int = 3  # an address gets this many hosts' uploads and heavy jobs
    new_hosts: int = 5  # from one address in an hour
