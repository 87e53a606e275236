"""The fonts of generated screenshots. Those that measure the reader are never trained on.

On Debian, each key is a package, after "fonts-". Its value matches the files that are used.
"""

from pathlib import Path

TRAINING = {
    "dejavu-core": "DejaVuS*[dsfo].ttf",
    "liberation2": "Liberation*-[RB]*[rd].ttf",
    "roboto-unhinted": "Roboto*-[RBML]*[rdmtk].ttf",
    "open-sans": "OpenSans-*[rdt].ttf",
    "cantarell": "Cantarell-*.otf",
    "urw-base35": "urw-base35/[CPUN]*-[RBD]*[nrdki].otf",
    "freefont-ttf": "Free*Bold.ttf",
    "comic-neue": "ComicNeue-*[rd].otf",
    "quicksand": "Quicksand-*.ttf",
    "firacode": "FiraCode-*.ttf",
    "jura": "Jura-*.otf",
    "league-spartan": "LeagueSpartan-*[dkr].otf",
    "comfortaa": "Comfortaa-*.ttf",
    "lobster": "lobster.otf",
    "humor-sans": "Humor-Sans.ttf",
    "b612": "B612*-[RB]*[rd].otf",
    "jetbrains-mono": "JetBrainsMono-*[rd].ttf",
    "mplus": "Mplus[12]-*[kd].otf",
    "sil-andika": "Andika-*.ttf",
    "fantasque-sans": "FantasqueSansMono-Bold.ttf",
    "roboto-slab": "RobotoSlab-[RB]*.otf",
    "cherrybomb": "CherryBomb*.otf",
    "yanone-kaffeesatz": "YanoneKaffeesatz-[RB]*.otf",
    "sora": "Sora-*Bold.otf",
    "pc": "Px*.ttf",
    "go": "Go*-Bold.ttf",
}
HELD_OUT = {
    "lato": "Lato-[RB]*[rdk].ttf",
    "inter": "Inter-[RBM]*[rdm].otf",
    "oxygen": "Oxygen*.ttf",
    "play": "Play-*.ttf",
    "cabin": "Cabin-*[rdm].otf",
    "noto-mono": "NotoSansMono-*.ttf",
}


def installed(packages):
    paths = []
    for package, pattern in packages.items():
        if not (found := sorted(Path("/usr/share/fonts").rglob(pattern))):
            raise SystemExit(f"no font matches {pattern}; install fonts-{package}")
        paths += map(str, found)
    return paths
