#include "render/bake/texture_channel.hpp"

#include "render/bake/ground_textures.hpp"
#include "render/bake/mip_chain.hpp"
#include "render/core/noise.hpp"

namespace verdure::channels {

Channel standardised(Channel channel, float deviation) {
    dvec2 sums(0);
    for (const double value : channel.values()) sums += dvec2(value, value * value);
    const vec2 means = sums / static_cast<double>(channel.values().size());
    const float scale = deviation / std::sqrt(means.y - square(means.x));
    for (float& value : channel.values()) value = (value - means.x) * scale;
    return channel;
}

std::vector<u8vec4> interleave(const std::array<Channel, 4>& channels) {
    WeightedGrid grid{Grid<vec4>(ivec2(kSide)), Channel(ivec2(kSide), 1)};
    for (size_t index = 0; index < grid.weights.values().size(); ++index) {
        for (int channel = 0; channel < 4; ++channel)
            grid.sums.values()[index][channel] = channels[channel].values()[index];
    }
    return meanMips(grid, kGroundMips, encodeSigned);
}

/// Each octave is shifted, so that their lattices' zeros do not line up.
Channel fractal(uint32_t seed, int firstPeriod, float gain) {
    return standardised(
        tabulate([&](ivec2 texel) {
            float sum = 0;
            float amplitude = 1;
            for (int period = firstPeriod; period <= kSide / 3; period = 2 * period + 1, amplitude *= gain) {
                sum +=
                    amplitude * perlin(dvec2(texel) * (static_cast<double>(period) / kSide) + 0.37 * period,
                                       seed + period, ivec2(period));
            }
            return sum;
        }),
        0.25F);
}

Channel slopeOf(const Channel& height, ivec2 step, float steepest) {
    return standardised(tabulate([&](ivec2 texel) {
                            return glm::clamp(
                                (wrapped(height, texel + step) - wrapped(height, texel - step)) / 2,
                                -steepest, steepest);
                        }),
                        0.3F);
}

Channel hollowsOf(const Channel& height, int radiusTexels) {
    const auto blurred = [&](const Channel& channel, ivec2 step) {
        return tabulate([&](ivec2 texel) {
            float sum = 0;
            for (int away = -radiusTexels; away <= radiusTexels; ++away)
                sum += wrapped(channel, texel + away * step);
            return sum / static_cast<float>(2 * radiusTexels + 1);
        });
    };
    const Channel mean = blurred(blurred(height, {1, 0}), {0, 1});
    return tabulate([&](ivec2 texel) { return wrapped(mean, texel) - wrapped(height, texel); });
}

}  // namespace verdure::channels
