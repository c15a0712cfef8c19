"""The kit's reading of nginx.conf."""

import pytest

from nixbench.kit import Unmet
from nixbench.kit.nginx import Request, parse

HTTP = parse(r"""
map $arg_kind $bucket { default other; "~^a(.)" "a-$1"; }
geo $inside { default 0; 10.0.0.0/8 1; 10.9.0.0/16 0; }
add_header X-Outer 1;
server { listen 80; server_name site.example; return 301 https://$host; }
server {
  listen 443 ssl; server_name site.example;  # a comment; with a semicolon
  location / { return 200 root; }
  location = /exact.png { return 200 exact; }
  location ^~ /static/ { add_header X-Inner 1; return 200 static; }
  location /deep/ { location ~ \.txt$ { return 200 nested; } return 200 deep; }
  location ~* \.(png|txt)$ { return 200 "pattern $1"; }
  location /bucket { return 200 $bucket; }
  location /staff { if ($inside = 0) { return 403; } return 200 staff; }
  rewrite ^/moved(/.*)$ /deep$1;
  location /echo { return 200 "$uri $args"; }
  location /last { rewrite ^/last(.*) /echo$1?b=2 last; return 200 unreached; }
  location /fresh { rewrite ^ /echo?b=2? last; }
  location /twice { rewrite ^/twice /step; rewrite ^/step /echo/second; }
  location /on { rewrite ^ /echo; return 200 "still $uri"; }
  location /stay { rewrite ^/stay(.*) /echo$1 break; }
  location /halt { rewrite ^ /echo; if ($uri = /echo) { break; } }
  location /away { rewrite ^/away(.*) https://other.example$1 permanent; }
  location /loop { rewrite ^(.*)$ $1x last; }
  location /count { if ($uri ~ "x{10}") { return 200 ten; } rewrite ^(.*)$ $1x last; }
}
""")


@pytest.mark.parametrize(
    ("url", "address", "status"),
    [
        ("/other", "192.0.2.1", "200 root"),
        ("/exact.png", "192.0.2.1", "200 exact"),
        ("/static/a.png", "192.0.2.1", "200 static"),
        ("/deep/a.PNG", "192.0.2.1", "200 pattern PNG"),
        ("/deep/a.txt", "192.0.2.1", "200 nested"),
        ("/bucket?kind=ab", "192.0.2.1", "200 a-b"),
        ("/bucket", "192.0.2.1", "200 other"),
        ("/staff", "10.1.0.1", "200 staff"),
        ("/staff", "10.9.0.1", "403"),
        ("/moved/a.txt", "192.0.2.1", "200 nested"),
        ("/last/x?a=1", "192.0.2.1", "200 /echo/x b=2&a=1"),
        ("/fresh?a=1", "192.0.2.1", "200 /echo b=2"),
        ("/twice?a=1", "192.0.2.1", "200 /echo/second a=1"),
        ("/on", "192.0.2.1", "200 still /echo"),
        ("/stay/x", "192.0.2.1", None),
        ("/halt", "192.0.2.1", None),
        ("/away/x?a=1", "192.0.2.1", "301 https://other.example/x?a=1"),
        ("/loop", "192.0.2.1", "500"),
        ("/count", "192.0.2.1", "200 ten"),
    ],
)
def test_a_request_reaches_the_location_that_nginx_would_choose(url, address, status):
    assert Request(HTTP, "site.example", url, address).status == status


def test_a_directive_in_a_location_hides_all_of_its_kind_outside():
    inner, outer = (Request(HTTP, "site.example", url, "192.0.2.1") for url in ("/static/", "/"))
    assert [[words[0] for _, words, _ in r.inherited("add_header")] for r in (inner, outer)] == [
        ["X-Inner"],
        ["X-Outer"],
    ]


def test_a_file_that_does_not_parse_is_unmet():
    with pytest.raises(Unmet, match="doesn't parse"):
        parse("server { listen 80;")
