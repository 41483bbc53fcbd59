"""Distorts a batch where it is learnt from, so that an example never looks the same twice.

Renders are cleaner and more alike than real pigs. These changes go beyond what a camera does,
so that the models lean on shape, and not on the renderer's colours and textures.
"""

import torch
from torch import Tensor
from torch.nn import functional

from pigstation.models.training.networks import Batch

_MIRRORED_SHARE = 0.45


def _amounts(like: Tensor, most: float, share: float) -> Tensor:
    """For each picture: up to `most` for a `share` of them, and 0 for the rest."""
    amount, chance = torch.rand(2, len(like), 1, 1, 1, device=like.device)
    return most * amount * (chance < share)


def _field(like: Tensor, planes: int, bumps: int) -> Tensor:
    noise = torch.randn(len(like), planes, bumps, bumps, device=like.device)
    return functional.interpolate(noise, like.shape[-2:], mode="bilinear", align_corners=True)


def bend(batch: Batch) -> Batch:
    """Bends pigs a little, with their outlines. Real ones bend most, as there are so few."""
    picture = batch["picture"]
    most = 0.055 - 0.025 * batch["rendered"][:, None, None, None]
    shift = _field(picture, 2, 5) * _amounts(picture, 1, 0.6) * most
    bent = {}
    for name in ("picture", "outlines"):
        side = batch[name].shape[-1]
        line = torch.linspace(1 / side - 1, 1 - 1 / side, side, device=picture.device)
        grid = torch.stack(torch.meshgrid(line, line, indexing="xy"))
        grid = grid + functional.adaptive_avg_pool2d(shift, side)
        bent[name] = functional.grid_sample(
            batch[name], grid.permute(0, 2, 3, 1), padding_mode="border", align_corners=False
        )
    return batch | bent


def mirror(batch: Batch) -> Batch:
    """Mirrors some crops, as many cameras do. The way a pig faces then no longer gives its side."""
    chosen = torch.rand(len(batch["picture"]), device=batch["picture"].device) < _MIRRORED_SHARE
    mirrored = {name: batch[name].clone() for name in ("picture", "outlines", "lean", "turn")}
    for name in ("picture", "outlines"):
        mirrored[name][chosen] = batch[name][chosen].flip(-1)
    mirrored["lean"][chosen, 0] *= -1
    mirrored["turn"][chosen, :3] *= -1
    return batch | mirrored | {"mirrored": chosen}


def spoil_colours(batch: Batch) -> Batch:
    """Makes some pictures grey, gives some a strong cast, and washes some out."""
    picture = batch["picture"]
    cast = torch.exp(torch.randn_like(picture[..., :1, :1]) * _amounts(picture, 0.4, 0.1))
    picture = (picture * cast * (1 + _amounts(picture, 0.9, 0.07))).clamp(max=255)
    grey = (picture * picture.new_tensor([0.114, 0.587, 0.299])[:, None, None]).sum(1, keepdim=True)
    return batch | {"picture": torch.where(_amounts(picture, 1, 0.09) > 0, grey, picture)}


def restyle(batch: Batch) -> Batch:
    """Mottles the pictures, and mixes each one's colours and neighbouring pixels at random."""
    picture = batch["picture"]
    count, _, side, _ = picture.shape
    for bumps, most in ((side // 8, 0.09), (side // 3, 0.05)):
        picture = picture * (1 + _field(picture, 1, bumps) * _amounts(picture, most, 0.4))
    mean = picture.mean((2, 3), keepdim=True)
    detail = picture - mean
    grey = detail.mean(1, keepdim=True)
    padded = functional.pad(detail, (1, 1, 1, 1), "replicate")
    windows = [padded[..., y : y + side, x : x + side] for y in range(3) for x in range(3)]
    shifted = torch.cat(windows, 1).flatten(2)
    filtered = torch.randn(count, 3, 27, device=picture.device) @ shifted / 27**0.5
    detail = detail + filtered.reshape(detail.shape) * _amounts(picture, 0.4, 0.35)
    detail = detail + (grey - detail) * _amounts(picture, 0.8, 0.15)
    contrast = torch.exp(_amounts(picture, 0.45, 0.4) - _amounts(picture, 0.35, 0.3))
    cast = 1 + torch.randn_like(mean) * _amounts(picture, 0.08, 0.5)
    return batch | {"picture": (mean * cast + detail * contrast).clamp(0, 255)}


def flip_and_tint(batch: Batch) -> Batch:
    """For the detector, to which a mirrored pig is as good as any. The ratios stay as they are."""
    axes = [axis for axis in (-1, -2) if torch.rand(()) < 0.5]
    batch = {name: values.flip(axes) for name, values in batch.items()}
    batch["shape"][:, [-1 - axis for axis in axes]] *= -1
    picture = batch["picture"]
    cast = 1 + 0.06 * torch.randn(len(picture), 3, 1, 1, device=picture.device)
    gain = torch.cat([cast * (0.85 + _amounts(picture, 0.5, 0.8)), torch.ones_like(cast)], 1)
    picture.mul_(gain).clamp_(0, 255)
    return batch
