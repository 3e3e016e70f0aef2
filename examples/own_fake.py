import numpy as np

import pellucid
from pellucid import Parameter

REACH, GLOW = Parameter([0.3, 0.3, 0.3], 0, 1), Parameter([1, 1, 1], 0.01, 100)  # GLOW is in mm.


@pellucid.fake
def waxy(cosine, thickness, albedo, irradiance, shadow, reach=REACH, glow=GLOW):
    wrapped = np.maximum(cosine + reach, 0) / (1 + reach) ** 2
    through = np.maximum(-cosine, 0) * np.exp(-thickness / glow)
    return albedo * irradiance * shadow * (wrapped + through) / np.pi


scene = pellucid.read_scene(pellucid.EXAMPLES / "test_piece.json")
scene["film"] = {"width": 120, "height": 100}
fit = pellucid.fit(scene, "piece", waxy, pictures=20, paths=50_000)
print(pellucid.compare(scene, "piece", ["wrap", waxy], "waxy", materials={"fitted": fit.material}))
