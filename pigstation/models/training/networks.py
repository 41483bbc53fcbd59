"""The networks and their losses. All take BGR pixels from 0 to 255."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from pigstation.engine import Pose
from pigstation.models.training.pig import ROUGHLY_UP

Batch = dict[str, Tensor]


def _conv(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    conv = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Block(nn.Module):
    """A residual block, with the attribute names that ResNet checkpoints use."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1) -> None:
        super().__init__()
        self.conv1, self.bn1, _ = _conv(inputs, outputs, stride)
        self.conv2, self.bn2, _ = _conv(outputs, outputs)
        nn.init.zeros_(self.bn2.weight)  # A new block starts by changing nothing.
        self.downsample = _conv(inputs, outputs, stride, 1)[:2] if stride > 1 else nn.Identity()

    def forward(self, x: Tensor) -> Tensor:
        change = self.bn2(self.conv2(self.bn1(self.conv1(x)).relu_()))
        return (change + self.downsample(x)).relu_()


def _centre_losses(out: Tensor, batch: Batch) -> Batch:
    """For four planes: whether a pig's centre is here, the way to that centre, and its size."""
    logit, heat = out[:, 0], batch["heat"]
    surprise = functional.binary_cross_entropy_with_logits(logit, heat, reduction="none")
    # Cells that are nearly right already count for little, as nearly all of a table is.
    focused = surprise * (torch.sigmoid(logit) - heat).square()
    across, down, size = (out[:, 1:] - batch["shape"]).abs().unbind(1)
    return {
        "centre": 7 * focused.sum() / heat.sum().clamp(min=1),
        "shape": _mean((across + down) / 2 + 3 * size, heat * (heat > 0.2)),
    }


class DetectorNetwork(nn.Module):
    """Marks hands, and the centre and size of each pig, on a grid of 4 pixels."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_conv(6, 16, 2), _conv(16, 32, 2))
        self.middle = nn.Sequential(_conv(32, 48, 2), _conv(48, 48), _Block(48, 48))
        self.coarse = nn.Sequential(
            _conv(48, 64, 2), _Block(64, 64), _Block(64, 64), _conv(64, 48, kernel=1)
        )
        self.merge = _conv(48, 32)
        self.head = nn.Sequential(_conv(32, 16), nn.Conv2d(16, 5, 1))
        nn.init.constant_(self.head[1].bias[:1], -4.0)

    def forward(self, picture: Tensor) -> Tensor:
        fine = self.fine(picture / 64 - 2)
        middle = self.middle(fine)
        middle = self.merge(middle + functional.interpolate(self.coarse(middle), scale_factor=2))
        return self.head(fine + functional.interpolate(middle, scale_factor=2))

    def losses(self, batch: Batch) -> Batch:
        out = self(batch["picture"]).float()
        hand = functional.binary_cross_entropy_with_logits(out[:, 4], batch["hand"] / 255)
        centres = _centre_losses(out[:, :4], batch)
        return {"hand": 7 * hand, "centre": centres["centre"], "shape": centres["shape"] / 2}


class _ResNetStart(nn.Module):
    """The first two stages of ResNet-18."""

    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.bn1, _ = _conv(3, 64, 2, 7)
        self.layer1 = nn.Sequential(_Block(64, 64), _Block(64, 64))
        self.layer2 = nn.Sequential(_Block(64, 128, 2), _Block(128, 128))

    def _first_stage(self, picture: Tensor) -> Tensor:
        stem = self.bn1(self.conv1((picture - 114) / 58)).relu_()
        return self.layer1(functional.max_pool2d(stem, 3, 2, 1))


class ContactNetwork(_ResNetStart):
    """Reads a close-up of two pigs: a gap shows, one hides part of the other, or they touch."""

    def __init__(self) -> None:
        super().__init__()
        self.sideways = nn.ModuleList([nn.Conv2d(width, 48, 1) for width in (64, 128)])
        self.merge = nn.Sequential(nn.ReLU(), _conv(48, 48))
        self.seam = nn.Sequential(nn.Conv2d(48, 8, 1), nn.PixelShuffle(2))
        self.evidence = _conv(48, 64, 2)
        self.verdict = nn.Linear(64 + 128, 3)

    def _look(self, picture: Tensor) -> tuple[Tensor, Tensor]:
        fine = self._first_stage(picture)
        middle = self.layer2(fine)
        enlarged = functional.interpolate(self.sideways[1](middle), scale_factor=2)
        merged = self.merge(self.sideways[0](fine) + enlarged)
        # One point of contact is enough, wherever it is.
        features = torch.cat([self.evidence(merged).amax((2, 3)), middle.mean((2, 3))], 1)
        return self.verdict(features), merged

    def forward(self, picture: Tensor) -> Tensor:
        return self._look(picture)[0]

    def losses(self, batch: Batch) -> Batch:
        """Learning to draw the pigs, and the seam where they meet, teaches it where to look."""
        logits, merged = self._look(batch["picture"])
        pigs, seam = functional.binary_cross_entropy_with_logits(
            self.seam(merged).float(), batch["outlines"] / 255, reduction="none"
        ).mean((0, 2, 3))
        contact = functional.cross_entropy(logits, batch["contact"])
        return {"contact": contact, "pigs": 3 * pigs, "seam": 20 * seam}


class PoseNetwork(_ResNetStart):
    """Reads the pig in the middle of a crop, with ResNet-18's first three stages."""

    def __init__(self) -> None:
        super().__init__()
        self.layer3 = nn.Sequential(_Block(128, 256, 2), _Block(256, 256))
        # Convolutions do not know where they are, yet must tell the middle pig from its neighbour.
        self.position = nn.Conv2d(3, 64, 1)
        nn.init.normal_(self.position.weight, 0, 0.05)
        nn.init.zeros_(self.position.bias)
        self.attention = nn.Conv2d(256, 2, 1)
        self.norm = nn.BatchNorm1d(512)
        self.embed = nn.Linear(512, 256)
        self.pose, self.mirrored_pose = (
            nn.Sequential(nn.ReLU(), nn.Linear(256, 128), nn.ReLU(), nn.Linear(128, 6))
            for _ in range(2)
        )
        self.facts = nn.Linear(512, 1 + 3 + 9)
        self.hidden = nn.Linear(512, 1)
        self.lateral = nn.ModuleList([nn.Conv2d(width, 32, 1) for width in (64, 128, 256)])
        self.outline = nn.Sequential(
            nn.ReLU(), _conv(32, 32), nn.Conv2d(32, 8, 1), nn.PixelShuffle(2)
        )
        self.lean = nn.Sequential(nn.Linear(512, 128), nn.ReLU(), nn.Linear(128, 2 * 6 * 3))
        nn.init.zeros_(self.lean[2].weight)
        nn.init.zeros_(self.lean[2].bias)
        self.up = nn.Parameter(functional.normalize(torch.tensor([ROUGHLY_UP[p] for p in Pose])))

    def _look(self, picture: Tensor) -> tuple[Tensor, Tensor]:
        fine = self._first_stage(picture)
        line = torch.linspace(-1, 1, int(fine.shape[-1]), device=fine.device)
        y, x = torch.meshgrid(line, line, indexing="ij")
        fine = fine + self.position(torch.stack([x, y, 1 - 2 * torch.hypot(x, y)])[None])
        middle = self.layer2(fine)
        coarse = self.layer3(middle)
        weights = self.attention(coarse).flatten(2).softmax(2)
        features = self.norm((weights @ coarse.flatten(2).transpose(1, 2)).flatten(1))
        merged = self.lateral[2](coarse)
        for lateral, stage in ((self.lateral[1], middle), (self.lateral[0], fine)):
            merged = lateral(stage) + functional.interpolate(
                merged, scale_factor=2, mode="bilinear"
            )
        return features, self.outline(merged)

    def _pose(self, features: Tensor) -> Tensor:
        """Twelve logits: each pose in a true picture, and each pose in a mirrored one."""
        seen = self.embed(features)
        return torch.stack([self.pose(seen), self.mirrored_pose(seen)], 1)

    def _leans(self, features: Tensor, turn: Tensor) -> Tensor:
        """For each of the twelve: the lean that it implies, and the logarithm of its spread.

        A crop shows which way the pig is turned, and each pose says which side of it is up.
        """
        implied = (turn.reshape(-1, 3, 3)[:, :2] @ self.up.T).transpose(1, 2)
        adjustment = self.lean(features).reshape(-1, 2, 6, 3)
        return torch.cat([implied[:, None] + adjustment[..., :2] / 4, adjustment[..., 2:] - 2], 3)

    def forward(self, picture: Tensor) -> tuple[Tensor, ...]:
        """Logits of a pig, hiding and poses; leans; logits of contact and outlines; features."""
        features, outlines = self._look(picture)
        facts, hidden = self.facts(features), self.hidden(features)[:, 0]
        poses, leans = self._pose(features), self._leans(features, facts[:, 4:])
        return facts[:, 0], hidden, poses, leans, facts[:, 1:4], outlines, features

    def losses(self, batch: Batch) -> Batch:
        features, outlines = self._look(batch["picture"])
        facts, is_pig, rendered = self.facts(features), batch["is_pig"], batch["rendered"]
        lean = _lean_surprise(self._leans(features, facts[:, 4:]).float(), batch)
        contact = functional.cross_entropy(facts[:, 1:4], batch["contact"], reduction="none")
        outline = functional.binary_cross_entropy_with_logits(
            outlines, batch["outlines"] / 255, reduction="none"
        )
        hidden = functional.binary_cross_entropy_with_logits(
            self.hidden(features)[:, 0], batch["hidden"], reduction="none"
        )
        return {
            "hidden": _mean(hidden, is_pig),
            "pig": functional.binary_cross_entropy_with_logits(facts[:, 0], is_pig),
            "pose": _mean(_pose_surprise(self._pose(features), batch), batch["has_pose"]),
            "lean": 0.15 * _mean(lean, rendered * batch["has_pose"]),
            "contact": _mean(contact, is_pig),
            "turn": 3 * _mean((facts[:, 4:] - batch["turn"]).abs().mean(1), rendered),
            "outline": 4 * _mean(outline.mean((1, 2, 3)), is_pig),
        }


def _lean_surprise(leans: Tensor, batch: Batch) -> Tensor:
    """For the true pose, under the Student's distribution that the station reads leans with."""
    each = torch.arange(len(leans), device=leans.device)
    own = leans[each, batch["mirrored"].long(), batch["pose"].argmax(1)]
    misses = ((own[:, :2] - batch["lean"]) / own[:, 2:].exp()).square().sum(1)
    return 2 * own[:, 2] + 3 * torch.log1p(misses / 4)


def _pose_surprise(logits: Tensor, batch: Batch) -> Tensor:
    """The pose counts for more than the mirroring, which some poses hardly show."""
    log_chances = logits.float().flatten(1).log_softmax(1).view_as(logits)
    of_the_pose = (log_chances * batch["pose"][:, None]).sum(2)
    either_way = of_the_pose.logsumexp(1)
    this_way = torch.where(batch["mirrored"], of_the_pose[:, 1], of_the_pose[:, 0])
    return -0.7 * either_way - 0.3 * this_way


NETWORKS: dict[str, type[nn.Module]] = {
    "detector": DetectorNetwork,
    "pose": PoseNetwork,
    "contact": ContactNetwork,
}


def _mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / weights.sum().clamp(min=1)
