"""The server behind an HTTPS proxy, both on loopback."""

import shutil
import ssl
import subprocess
import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import segno
from playwright.sync_api import expect

from tests.web.servers import Server
from tests.web.test_browser import CHROMIUM

pytestmark = pytest.mark.skipif(
    not (CHROMIUM and shutil.which("openssl")), reason="needs chromium and openssl on PATH"
)


class Forwarder(BaseHTTPRequestHandler):
    def forward(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {k: v for k, v in self.headers.items() if self.server.keeps_host or k != "Host"}
        behind = HTTPConnection("127.0.0.1", self.server.behind)
        behind.request(self.command, self.path, body, headers)
        answer = behind.getresponse()
        self.send_response_only(answer.status)
        for header in answer.getheaders():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(answer.read())
        behind.close()

    do_GET = do_POST = forward


@pytest.fixture
def proxy():
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=club"
    files = ["-keyout", "key.pem", "-out", "cert.pem"]
    subprocess.run([*make.split(), *files], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain("cert.pem", "key.pem")
    with ThreadingHTTPServer(("127.0.0.1", 0), Forwarder) as proxy:
        proxy.socket = tls.wrap_socket(
            proxy.socket, server_side=True, do_handshake_on_connect=False
        )
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield proxy
        proxy.shutdown()


def test_an_officer_and_a_member_work_through_it(browser, proxy, club, db):
    public = f"https://club.localhost:{proxy.server_port}"  # a name that Chromium keeps on loopback
    link = club.add_officer("Mei Tan", public_url=public).link
    with (
        Server(db, "--public-url", public) as server,
        browser.new_context(ignore_https_errors=True) as office,
        browser.new_context(ignore_https_errors=True) as phone,
    ):
        proxy.behind, proxy.keeps_host = server.port, True
        assert server.link.startswith(f"{public}/?token=")
        officer, member = office.new_page(), phone.new_page()
        officer.goto(link)
        assert officer.url == f"{public}/"
        officer.goto(f"{public}/proposals")
        officer.get_by_role("button", name="Let members report").click()
        address = officer.locator(".address a").inner_text()
        assert address.startswith(f"{public}/report/")
        drawn = officer.locator(".qr .qrline").get_attribute("d")
        assert drawn in segno.make(address, error="m").svg_inline(light="white")

        for proxy.keeps_host, player in ((True, "Ada L."), (False, "Ben Okoro")):
            member.goto(f"{address}?pool=1")
            member.get_by_label("White", exact=True).select_option(player)
            member.get_by_label("Black", exact=True).select_option("<script>x")
            member.get_by_role("button", name="Draw").click()
            expect(member.get_by_role("status")).to_contain_text("has arrived")
            officer.reload()
            officer.get_by_role("button", name="Accept").click()
            expect(officer.get_by_role("status")).to_contain_text(f"({player[:3]}")
        assert [row["actor"] for row in club.log(latest=3)] == ["Mei Tan"] * 3
        flags = [(each["secure"], each["httpOnly"]) for each in office.cookies() + phone.cookies()]
        assert flags == [(True, True)] * 2

        def status(**headers):
            direct = HTTPConnection("127.0.0.1", server.port)
            direct.request("POST", address.removeprefix(public), headers=headers)
            with direct.getresponse() as answer:
                return answer.status

        assert status(Origin=public) == 200
        assert status(Origin="https://other.invalid") == 403
        assert status(Host="other.invalid") == 400
