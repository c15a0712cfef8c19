import tifffile
import torch


def smooth(path):
    image = torch.as_tensor(tifffile.imread(path), dtype=torch.float32, device="cpu")
    return torch.nn.functional.avg_pool2d(image[None], 3, stride=1)[0]
