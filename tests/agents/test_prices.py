import genai_prices
import pytest

from nixbench.agents.gateway.wire.base import Json
from nixbench.agents.gateway.wire.messages import MessagesReply
from nixbench.agents.prices import Price, Prices, Rates, ask_for_price
from nixbench.errors import InputError
from nixbench.results.usage import Usage


@pytest.mark.parametrize(
    ("provider", "model"),
    [("openai", "gpt-5.5"), ("anthropic", "claude-sonnet-4-5"), ("gemini", "gemini-3.1-pro-preview")],
)
@pytest.mark.parametrize("prompt", [1000, 200_000, 200_001, 400_000])
def test_cost_agrees_with_the_tables_own_arithmetic_and_stays_under_the_ceiling(provider, model, prompt):
    price = Prices().find(provider, model)
    cost = price.cost(Usage(input_tokens=prompt, cached_tokens=900, cache_write_tokens=40, output_tokens=50))
    theirs = genai_prices.Usage(
        input_tokens=prompt, cache_read_tokens=900, cache_write_tokens=40, output_tokens=50
    )
    assert cost == pytest.approx(float(genai_prices.calc_price(theirs, model).total_price))
    assert cost <= price.ceiling(prompt, 50)


def test_what_is_unknown_has_no_cost():
    assert Prices().find("openai", "unheard-of") is None
    assert Prices().find("openai", "qwen3:8b", "http://localhost:11434/v1") is None
    assert Prices().find("openai", "gpt-5.5").cost(Usage(input_tokens=5)) is None


@pytest.mark.parametrize(
    "url", ["http://127.0.0.1:8000/v1", "http://10.0.0.5/v1", "https://gpu.example.org/v1"]
)
@pytest.mark.parametrize("model", ["gpt-5.5", "gpt-oss-20b"])
def test_a_server_of_one_s_own_never_has_a_hosted_price(url, model):
    assert Prices().find("openai", model, url) is None


def test_the_lines_to_paste_make_a_file_of_prices(tmp_path):
    url, path = "http://127.0.0.1:4000", tmp_path / "prices.toml"
    lines = ask_for_price("gpt-5.5", url).partition("\n\n")[2]
    path.write_text(lines)
    assert Prices.load(path).find("openai", "gpt-5.5", url) == Price(Rates(input=0, output=0))
    path.write_text(f"{lines.splitlines()[0]}\n{lines.rpartition(': ')[2]}")
    assert Prices.load(path).find("openai", "gpt-5.5", url) == Prices().find("openai", "gpt-5.5")


def test_a_reseller_is_known_by_its_url():
    assert Prices().find("openai", "anthropic/claude-sonnet-4.5", "https://openrouter.ai/api/v1")


def test_anthropics_cache_writes_count_as_input_and_cost_by_their_lifetime():
    reply = MessagesReply()
    counts = {"input_tokens": 1, "cache_creation_input_tokens": 30, "output_tokens": 0}
    reply.take(Json({"usage": counts | {"cache_creation": {"ephemeral_1h_input_tokens": 10}}}))
    price = Price(Rates(input=1e6, output=0, cache_write=2e6, cache_write_1h=3e6))
    assert reply.usage.input_tokens == 31
    assert price.cost(reply.usage, reply.cache_write_1h_tokens) == 1 + 20 * 2 + 10 * 3


def test_a_users_file_overrides_the_table(tmp_path):
    path = tmp_path / "prices.toml"
    path.write_text('[models."gpt-5.5"]\ninput = 2\ncached = 0\noutput = 10.5\n')
    usage = Usage(input_tokens=3_000_000, cached_tokens=2_000_000, output_tokens=2_000_000)
    assert Prices.load(path).find("openai", "gpt-5.5").cost(usage) == 23


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[m]\ninput = 1", "expected only tables"),
        ("[models.m]\ninput = 1", "output"),
        ("[models.m]\ninput = -1\noutput = 1", ">= 0"),
        ("[models.m]\ninput = inf\noutput = 1", "infinite"),
        ("[models.m]\ninput = 1\noutput = 1\ncache = 1", "cache"),
        ("[models.m]\nlike = 'unheard-of'", "no price is known for 'unheard-of'"),
        ("[models.m]\nlike = 'gpt-5.5'\ninput = 1", "both like and rates"),
        ("[models.gpt-5.5]\ninput = 1\noutput = 1", 'model "gpt-5"'),
    ],
)
def test_a_bad_price_file_is_named_with_its_fault(tmp_path, text, named):
    path = tmp_path / "prices.toml"
    path.write_text(text)
    with pytest.raises(InputError, match=f"prices.toml.*{named}"):
        Prices.load(path)
