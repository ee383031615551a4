"""`python FILE MODEL MODE`: a tiny model of diffusers, or with MODE `step`, a scheduler's step."""

import sys

import diffusers
import torch
from torch import randn

UNET = {"block_out_channels": (32, 32), "layers_per_block": 1}
DIT = {"num_attention_heads": 2, "attention_head_dim": 8, "num_layers": 1}
PLAIN = {"down_block_types": ("DownBlock2D",) * 2, "up_block_types": ("UpBlock2D",) * 2}
CROSS = {"down_block_types": ("CrossAttnDownBlock2D", "DownBlock2D"), "cross_attention_dim": 32}
VAE = {"block_out_channels": (32,), "latent_channels": 4}


def example(name):
    """The options of the model, and the arguments of its call."""
    image, step, text = randn(1, 4, 8, 8), torch.tensor([3]), randn(1, 4, 32)
    common = {"timestep": step, "encoder_hidden_states": text}
    video = {"hidden_states": randn(1, 4, 1, 8, 8)} | common
    pooled = {"pooled_projections": randn(1, 32)}
    joint = DIT | {"joint_attention_dim": 32, "pooled_projection_dim": 32, "in_channels": 4}
    return {
        "UNet2DModel": (UNET | PLAIN, {"sample": randn(1, 3, 8, 8), "timestep": step}),
        "UNet2DConditionModel": (
            UNET | CROSS | {"up_block_types": ("UpBlock2D", "CrossAttnUpBlock2D")},
            {"sample": image} | common,
        ),
        "ControlNetModel": (
            UNET | CROSS | {"conditioning_embedding_out_channels": (8, 8)},
            {"sample": image, "controlnet_cond": randn(1, 3, 16, 16)} | common,
        ),
        "AutoencoderKL": (VAE, {"sample": randn(1, 3, 8, 8), "sample_posterior": True}),
        "AutoencoderTiny": ({}, {"sample": randn(1, 3, 16, 16)}),
        "AutoencoderKLWan": ({"base_dim": 4}, {"sample": randn(1, 3, 1, 16, 16)}),
        "VQModel": (VAE, {"sample": randn(1, 3, 8, 8)}),
        "DiTTransformer2DModel": (
            DIT | {"sample_size": 8},
            {"hidden_states": image, "timestep": step, "class_labels": step},
        ),
        "PixArtTransformer2DModel": (
            DIT | {"sample_size": 8, "cross_attention_dim": 32},
            {"hidden_states": image} | common,
        ),
        "SD3Transformer2DModel": (
            joint | {"caption_projection_dim": 16, "out_channels": 4},
            {"hidden_states": image} | common | pooled,
        ),
        "FluxTransformer2DModel": (
            joint | {"num_single_layers": 1, "axes_dims_rope": (2, 2, 4)},
            {"hidden_states": randn(1, 4, 4), "img_ids": randn(4, 3), "txt_ids": randn(4, 3)}
            | common
            | pooled,
        ),
        "WanTransformer3DModel": (DIT | {"in_channels": 4, "text_dim": 32, "ffn_dim": 32}, video),
        "QwenImageTransformer2DModel": (
            DIT | {"in_channels": 4, "joint_attention_dim": 32, "axes_dims_rope": (2, 2, 4)},
            {"hidden_states": randn(1, 4, 4), "img_shapes": [(1, 2, 2)]}
            | {"encoder_hidden_states_mask": torch.ones(1, 4, dtype=torch.long)}
            | common,
        ),
        "HunyuanVideoTransformer3DModel": (
            DIT
            | {"in_channels": 4, "num_single_layers": 1, "text_embed_dim": 32}
            | {"pooled_projection_dim": 32, "rope_axes_dim": (2, 2, 4), "guidance_embeds": False},
            video | pooled | {"encoder_attention_mask": torch.ones(1, 4)},
        ),
    }[name]


def denoise(name):
    scheduler = getattr(diffusers, name)()
    scheduler.set_timesteps(4)

    @torch.compile(backend="eager")
    def step(sample, timestep):
        return scheduler.step(sample.sin(), timestep, sample).prev_sample

    step(randn(1, 4, 8, 8), scheduler.timesteps[0])


def main(name, mode):
    torch.manual_seed(0)
    if mode == "step":
        return denoise(name)
    training = mode == "training"
    options, inputs = example(name)
    model = getattr(diffusers, name)(**options).train(training)
    with torch.set_grad_enabled(training):
        output = torch.compile(model, backend="eager")(**inputs)
    if training:
        torch.utils._pytree.tree_leaves(output[0])[0].sum().backward()


if __name__ == "__main__":
    main(*sys.argv[1:])
