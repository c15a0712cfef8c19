from pathlib import Path


def test_device_is_present():
    assert Path("/dev/nvidia0").exists()
