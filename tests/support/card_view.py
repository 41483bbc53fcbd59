"""Pictures of the printed calibration card, as a camera at a known place would take them."""

from functools import cache

import cv2
import numpy as np
import pypdfium2

from pigstation.vision.images.calibration_card import card_pdf

PIXELS_A_MM = 4


@cache
def printed():
    with pypdfium2.PdfDocument(card_pdf()) as pdf:
        return pdf[0].render(PIXELS_A_MM * 25.4 / 72).to_numpy()[..., :3].copy()


def card_view(tilt, direction=0, *, height_mm=350, field_of_view=66, spin=20, size=(1280, 720)):
    focal = max(size) / 2 / np.tan(np.radians(field_of_view / 2))
    lens = np.array([[focal, 0, (size[0] - 1) / 2], [0, focal, (size[1] - 1) / 2], [0, 0, 1]])
    axis = np.array([np.cos(np.radians(direction)), np.sin(np.radians(direction)), 0])
    turn = cv2.Rodrigues(-np.radians(tilt) * axis)[0]
    placed = np.column_stack([turn[:, :2], (0, 0, height_mm / np.cos(np.radians(tilt)))])
    middle = np.divide(printed().shape[1::-1], 2)
    on_table = np.vstack([cv2.getRotationMatrix2D(middle, spin, 1 / PIXELS_A_MM), (0, 0, 1)])
    on_table[:2, 2] -= middle
    soft = cv2.blur(printed(), (2, 2))
    picture = cv2.warpPerspective(soft, lens @ placed @ on_table, size, borderValue=(70, 120, 50))
    noise = np.random.default_rng(0).integers(10, 22, picture.shape, np.uint8)
    return cv2.add(cv2.convertScaleAbs(picture, alpha=0.8), noise)
