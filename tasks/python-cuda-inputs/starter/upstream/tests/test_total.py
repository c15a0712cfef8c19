import tempfile

import voxelsum


def test_adds_all_voxels():
    with tempfile.NamedTemporaryFile("w") as scan:
        scan.write("1 2\n3 4\n")
        scan.flush()
        assert voxelsum.total(scan.name) == 10
