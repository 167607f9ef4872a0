// What a climate makes of each day of the year, for C++ and GLSL alike. docs/regions.md explains the rules.
#ifndef VERDURE_CLIMATE_H
#define VERDURE_CLIMATE_H

#include "shaders/shared.h"

#ifdef __cplusplus
namespace verdure::gpu {
using glm::abs, glm::acos, glm::cos, glm::floor, glm::max, glm::mix;
#endif

CONSTANT float kCelsiusPerMetre = 0.006F;
CONSTANT float kDaysInYear = 365.25F;
CONSTANT float kRadiansPerDay = 6.2831853F / kDaysInYear;
CONSTANT float kWarmestDay = 200.0F;  ///< That is in the north. The south is half a year later.

/// Temperatures are the means of a month, reduced to sea level.
struct Climate {
    float januaryCelsius;
    float julyCelsius;
    float wetSeason;  ///< From -1, for rain in January and drought in July, to 1 for the reverse.
    float dryness;    ///< In the better part of the year. 0 is lush turf, and 1 straw and bare soil.
};

/// A planet's tiles keep each temperature in a byte, as a share of this range above the coldest.
CONSTANT float kColdestCelsius = -55.0F;
CONSTANT float kCelsiusRange = 102.0F;

/// Each figure runs from 0 to 1, and all are 0 in a green summer.
struct Season {
    float freshness;  ///< Of young leaves and grass.
    float autumn;     ///< How far the leaves have turned.
    float leafless;   ///< The share of deciduous trees that are bare.
    float dormancy;   ///< Of grass, whether from frost or from drought.
};

/// How the season's snow grows with altitude: see snowAt.
struct SnowCover {
    float atSeaLevel;
    float perMetre;
    float most;
    float unused;
};

/// The time of year that a request asks for.
struct Calendar {
    Season named;    ///< The look of a season that was asked for by its name.
    float isNamed;   ///< 1 if there is such a look.
    float northDay;  ///< The two differ unless there is a date, so that both hemispheres have one season.
    float southDay;
    float snowShare;  ///< It is negative where the climate decides.
};

FUNCTION float warmestCelsius(Climate climate) {
    return max(climate.januaryCelsius, climate.julyCelsius);
}

FUNCTION float coldestCelsius(Climate climate) {
    return min(climate.januaryCelsius, climate.julyCelsius);
}

/// Trees need a month of 10 degrees (Koeppen), or 6.5 where it lasts all year (Koerner and Paulsen 2004).
FUNCTION float treeLineMetresOf(Climate climate) {
    const float range = warmestCelsius(climate) - coldestCelsius(climate);
    return (warmestCelsius(climate) - mix(6.5F, 10.0F, smoothstep(3.0F, 14.0F, range))) / kCelsiusPerMetre;
}

/// Snow lasts through the summer above this. Dry ranges get less of it, so theirs lies higher.
FUNCTION float snowLineMetresOf(Climate climate) {
    return treeLineMetresOf(climate) + 750.0F + 900.0F * climate.dryness;
}

/// From 0 for bare ground to 1 for deep snow, on the crowns too.
FUNCTION float snowAt(SnowCover cover, float altitudeMetres) {
    return clamp(cover.atSeaLevel + cover.perMetre * altitudeMetres, 0.0F, cover.most);
}

FUNCTION float dayIn(Climate climate, Calendar calendar) {
    return climate.julyCelsius >= climate.januaryCelsius ? calendar.northDay : calendar.southDay;
}

/// 0, rising to 1 between the first two days, and falling back between the last two.
FUNCTION float spell(float day, vec4 days) {
    const float unwrapped = day - kDaysInYear * floor((day - days.x) / kDaysInYear);
    return smoothstep(days.x, days.y, unwrapped) - smoothstep(days.z, days.w, unwrapped);
}

/// Half of the days on which the mean temperature is over 9 degrees. However mild or harsh the place, that
/// season lasts from four to eight months.
FUNCTION float halfSummerDays(Climate climate, float altitudeMetres) {
    const float mean =
        0.5F * (climate.julyCelsius + climate.januaryCelsius) - kCelsiusPerMetre * altitudeMetres;
    const float swing = max(0.5F * abs(climate.julyCelsius - climate.januaryCelsius), 0.1F);
    return acos(clamp((9.0F - mean) / swing, -0.55F, 0.5F)) / kRadiansPerDay;
}

/// Leaves come out when that season starts, and fall a fortnight after it ends. Their fall follows the length
/// of the day too, so altitude moves it far less.
FUNCTION Season temperateSeason(Climate climate, float altitudeMetres, float day) {
    const float leafOut = kWarmestDay - halfSummerDays(climate, altitudeMetres);
    const float fall = kWarmestDay + halfSummerDays(climate, 0.35F * altitudeMetres) + 14.0F;
    const float next = leafOut + kDaysInYear;
    const float own = climate.julyCelsius >= climate.januaryCelsius ? day : day + 0.5F * kDaysInYear;
    Season season;
    season.freshness = spell(own, leafOut + vec4(-30.0F, -10.0F, 20.0F, 50.0F));
    season.autumn = spell(own, fall + vec4(-50.0F, -18.0F, 15.0F, 45.0F));
    season.leafless = spell(own, vec4(fall - 22.0F, fall + 15.0F, next - 14.0F, next + 8.0F));
    season.dormancy = spell(own, vec4(fall - 55.0F, fall + 20.0F, next - 30.0F, next + 5.0F));
    return season;
}

/// The soil dries out some weeks after the rains end.
FUNCTION float droughtIn(Climate climate, Calendar calendar) {
    // With no date, the day jumps by half a year where the hemispheres meet, and that must not show.
    const float apart = calendar.northDay == calendar.southDay
                            ? 1.0F
                            : smoothstep(0.0F, 1.5F, abs(climate.julyCelsius - climate.januaryCelsius));
    const float wet = climate.wetSeason * cos(kRadiansPerDay * (dayIn(climate, calendar) - 215.0F));
    return apart * smoothstep(0.1F, 0.95F, 0.2F * abs(climate.wetSeason) - wet);
}

/// `temperate` is what the time of year would do in a land with cold winters. Where winters are mild the
/// grass stays green, and in the tropics only drought takes the leaves.
FUNCTION Season seasonIn(Climate climate, float altitudeMetres, Calendar calendar, Season temperate) {
    const float coldest = coldestCelsius(climate) - kCelsiusPerMetre * altitudeMetres;
    const float range = warmestCelsius(climate) - coldestCelsius(climate);
    const float winter = (1.0F - smoothstep(13.0F, 18.0F, coldest)) * smoothstep(4.0F, 8.0F, range);
    const float drought = droughtIn(climate, calendar);
    Season season;
    season.freshness = winter * temperate.freshness;
    season.autumn = winter * temperate.autumn;
    season.leafless = mix(0.85F * smoothstep(0.6F, 1.0F, drought), temperate.leafless, winter);
    season.dormancy = max(winter * (1.0F - smoothstep(3.0F, 9.0F, coldest)) * temperate.dormancy, drought);
    return season;
}

FUNCTION Season seasonOf(Climate climate, float altitudeMetres, Calendar calendar) {
    const Season dated = temperateSeason(climate, altitudeMetres, dayIn(climate, calendar));
    return seasonIn(climate, altitudeMetres, calendar, calendar.isNamed > 0.0F ? calendar.named : dated);
}

/// Snow follows the temperature of three weeks before, and deserts get little. A winter that is asked for by
/// name is a cold spell, and the other named seasons have no snow but the summer's.
FUNCTION SnowCover snowCoverOf(Climate climate, Calendar calendar) {
    const float turn = cos(kRadiansPerDay * (dayIn(climate, calendar) - 22.0F - kWarmestDay));
    const float dated = mix(climate.januaryCelsius, climate.julyCelsius, 0.5F + 0.5F * turn);
    const float named =
        calendar.named.leafless > 0.5F ? coldestCelsius(climate) - 6.0F : warmestCelsius(climate);
    const bool isGiven = calendar.snowShare >= 0.0F;
    SnowCover cover;
    cover.atSeaLevel = isGiven ? calendar.snowShare : (2.5F - mix(dated, named, calendar.isNamed)) / 4.0F;
    cover.perMetre = isGiven ? 0.0F : kCelsiusPerMetre / 4.0F;
    cover.most = isGiven ? 1.0F : 1.0F - 0.62F * smoothstep(0.6F, 0.95F, climate.dryness);
    cover.unused = 0.0F;
    return cover;
}

#ifdef __cplusplus
}  // namespace verdure::gpu
#endif

#endif
