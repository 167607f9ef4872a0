#include <fstream>
#include <verdure/verdure.hpp>

int main() {
    const verdure::v1::Scene pine("pine");
    verdure::v1::Renderer renderer;
    const verdure::v1::Parameters view{{"width", "128"}, {"height", "128"}, {"quality", "draft"}};
    std::ofstream("pine.png", std::ios::binary) << renderer.encode(pine, view, "png");
}
