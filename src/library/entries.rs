//! The patterns themselves. Discoverers and years are those of Stephen Silver's Life Lexicon and of LifeWiki.

use super::behavior::Behavior::*;
use super::entry::{Entry, entry};

pub(super) const ENTRIES: &[Entry] = &[
    entry("block", "Block", Still, "2o$2o!")
        .about("Four cells that hold each other up; nearly a third of what a random soup leaves is blocks."),
    entry("beehive", "Beehive", Still, "b2o$o2bo$b2o!")
        .about("After the block, the still life that soups leave most often, frequently four at a time."),
    entry("loaf", "Loaf", Still, "b2o$o2bo$bobo$2bo!").about("The commonest still life of seven cells."),
    entry("boat", "Boat", Still, "2o$obo$bo!").about("No other still life has exactly five cells."),
    entry("ship", "Ship", Still, "2o$obo$b2o!").about("A boat with one more cell; despite its name it goes nowhere."),
    entry("tub", "Tub", Still, "bo$obo$bo!")
        .about("Four cells around a hole, tied with the block as the smallest still life."),
    entry("pond", "Pond", Still, "b2o$o2bo$o2bo$b2o!")
        .about("A ring of eight cells, which two gliders can make by colliding."),
    entry("long-boat", "Long boat", Still, "bo$obo$bobo$2b2o!")
        .about("A boat stretched along its diagonal, which can be done to any length."),
    entry("barge", "Barge", Still, "bo$obo$bobo$2bo!").about("A tub stretched along its diagonal."),
    entry("mango", "Mango", Still, "b2o$o2bo$bo2bo$2b2o!")
        .about("A slanted ring that turns up about once in 4,000 objects left by soups."),
    entry("eater", "Eater 1", Still, "2o$o$b3o$3bo!")
        .about("It destroys a glider and then repairs itself, so circuits use it to stop signals."),
    entry("aircraft-carrier", "Aircraft carrier", Still, "2o$o2bo$2b2o!")
        .about("Two pieces that do not touch, yet neither is stable without the other."),
    entry("snake", "Snake", Still, "2obo$ob2o!")
        .about("Only six cells, but far rarer in soups than many larger still lifes."),
    entry("ship-tie", "Ship-tie", Still, "2o$obo$b2o$3b2o$3bobo$4b2o!")
        .about("Two ships corner to corner: twelve cells, yet commoner in soups than the barge with six."),
    entry("blinker", "Blinker", Oscillates(2), "3o!")
        .about("Three cells that flip between a row and a column; no oscillator is smaller or more common.")
        .found("John Conway", 1970),
    entry("toad", "Toad", Oscillates(2), "b3o$3o!")
        .about("Two offset rows of three, and the next oscillator to look for after the blinker.")
        .found("Simon Norton", 1970),
    entry("beacon", "Beacon", Oscillates(2), "2o$o$3bo$2b2o!")
        .about("Two blocks whose touching corners die of crowding and are born again.")
        .found("John Conway", 1970),
    entry("clock", "Clock", Oscillates(2), "2bo$obo$bobo$bo!")
        .about("Six cells that seem to tick back and forth; small, but seldom seen in soups.")
        .found("Simon Norton", 1970),
    entry("phoenix", "Phoenix", Oscillates(2), "4bo$2bobo$6bo$2o$6b2o$bo$3bobo$3bo!")
        .about("Not one of its cells survives a generation, yet the pattern lasts for ever.")
        .dated(1971),
    entry(
        "pulsar",
        "Pulsar",
        Oscillates(3),
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    )
    .about("Large and symmetric, and still the period 3 oscillator that soups make most often.")
    .by("John Conway"),
    entry("caterer", "Caterer", Oscillates(3), "2bo$o3b4o$o3bo$o$3bo$b2o!")
        .about("It reaches period 3 with only twelve cells.")
        .found("Dean Hickerson", 1989),
    entry("mold", "Mold", Oscillates(4), "3b2o$2bo2bo$o2bobo$4bo$ob2o$bo!")
        .about("A loaf with a flickering corner, which fits period 4 into a 6x6 box.")
        .found("Achim Flammenkamp", 1988),
    entry("mazing", "Mazing", Oscillates(4), "3b2o$bobo$o5bo$bo3b2o2$3bobo$4bo!")
        .about("A period 4 oscillator of twelve cells with a diagonal mirror line.")
        .found("Dave Buckingham", 1973),
    entry(
        "pinwheel",
        "Pinwheel",
        Oscillates(4),
        "6b2o$6b2o2$4b4o$2obo4bo$2obo2bobo$3bo3b2ob2o$3bobo2bob2o$4b4o2$4b2o$4b2o!",
    )
    .about("A rotor that makes a quarter turn each generation inside a fixed casing.")
    .found("Simon Norton", 1970),
    entry("octagon", "Octagon II", Oscillates(5), "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!")
        .about("A ring that swells and shrinks, and the first proof that period 5 is possible.")
        .found("Sol Goodman and Arthur Taber", 1971),
    entry("fumarole", "Fumarole", Oscillates(5), "3b2o$bo4bo$bo4bo$bo4bo$2bo2bo$obo2bobo$2o4b2o!")
        .about("A compact vent that puffs out a spark, which other patterns can borrow.")
        .found("Dean Hickerson", 1989),
    entry("unix", "Unix", Oscillates(6), "b2o$b2o2$bo$obo$o2bo2b2o$4bob2o$2b2o!")
        .about("Two blocks keep a small reaction in check, and it throws off a useful spark.")
        .found("Dave Buckingham", 1976),
    entry("figure-eight", "Figure eight", Oscillates(8), "3o$3o$3o$3b3o$3b3o$3b3o!")
        .about("Two solid squares that burst apart and come back together.")
        .found("Simon Norton", 1970),
    entry("galaxy", "Kok's galaxy", Oscillates(8), "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!")
        .about("Four bars that swirl like the arms of a spiral.")
        .found("Jan Kok", 1971),
    entry("tumbler", "Tumbler", Oscillates(14), "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!")
        .about("It turns itself upside down every seven generations.")
        .found("George Collins", 1970),
    entry("pentadecathlon", "Pentadecathlon", Oscillates(15), "2bo4bo$2ob4ob2o$2bo4bo!")
        .about("A plain row of ten cells turns into this long cycle.")
        .found("John Conway", 1970),
    entry(
        "achims-p16",
        "Achim's p16",
        Oscillates(16),
        "7b2o$7bobo$2bo4bob2o$b2o5bo$o2bo$3o2$10b3o$9bo2bo$4bo5b2o$2b2obo4bo$3bobo$4b2o!",
    )
    .about("Four arms that chase each other round an empty centre.")
    .found("Achim Flammenkamp", 1994),
    entry(
        "queen-bee",
        "Queen bee shuttle",
        Oscillates(30),
        "9bo$7bobo$6bobo$2o3bo2bo$2o4bobo$7bobo8b2o$9bo8bobo$20bo$20b2o!",
    )
    .about("It flies back and forth, laying a beehive at each turn; two of them make the Gosper gun.")
    .found("Bill Gosper", 1970),
    entry(
        "twin-bees",
        "Twin bees shuttle",
        Oscillates(46),
        "b2o$b2o2$15bo$2o13b2o8b2o$2o14b2o7b2o$11b2o2b2o4$11b2o2b2o$2o14b2o$2o13b2o$15bo2$b2o$b2o!",
    )
    .about("A pair that shuttles between blocks and throws off large sparks, the engine of period 46 guns.")
    .found("Bill Gosper", 1971),
    entry("glider", "Glider", Travels(4, [1, 1]), "bo$2bo$3o!")
        .about("Five cells that walk across the plane, and carry the signals in every Life computer.")
        .found("Richard Guy", 1970),
    entry("lwss", "Lightweight spaceship", Travels(4, [-2, 0]), "bo2bo$o$o3bo$4o!")
        .about("The smallest pattern that travels along a row, at the top speed for a spaceship in Life.")
        .found("John Conway", 1970),
    entry("mwss", "Middleweight spaceship", Travels(4, [-2, 0]), "3bo$bo3bo$o$o4bo$5o!")
        .about("One cell longer than the lightweight, with a spark at its side.")
        .found("John Conway", 1970),
    entry("hwss", "Heavyweight spaceship", Travels(4, [-2, 0]), "3b2o$bo4bo$o$o5bo$6o!")
        .about("The longest of the family that can fly without an escort.")
        .found("John Conway", 1970),
    entry(
        "schick-engine",
        "Schick engine",
        Travels(12, [-6, 0]),
        "4o$o3bo9bo$o11b2o$bo2bo2b2o5b3o$6b3o6b3o$bo2bo2b2o5b3o$o11b2o$o3bo9bo$4o!",
    )
    .about("Two lightweight spaceships tow a cloud that dies away each time, unless a puffer puts it to use.")
    .found("Paul Schick", 1972),
    entry("coe-ship", "Coe ship", Travels(16, [8, 0]), "4b6o$2b2o5bo$2obo5bo$4bo3bo$6bo$6b2o$5b4o$5b2ob2o$7b2o!")
        .about("A spaceship with a pulsing tail, later seen to arise from a random soup.")
        .found("Tim Coe", 1995),
    entry("25p3h1v0", "25P3H1V0.1", Travels(3, [0, -1]), "7b2obo$4b2obob2ob3o$b4o2b2o6bo$o4bo3bo3b2o$b2o!")
        .about("It showed that spaceships can go at a third of the speed of light.")
        .found("Dean Hickerson", 1989),
    entry(
        "turtle",
        "Turtle",
        Travels(3, [-1, 0]),
        "b3o7bo$b2o2bob2ob2o$3b3o4bo$bo2bobo3bo$o4bo4bo$o4bo4bo$bo2bobo3bo$3b3o4bo$b2o2bob2ob2o$b3o7bo!",
    )
    .about("A broad, slow spaceship with a spark at the back.")
    .found("Dean Hickerson", 1989),
    entry(
        "dart",
        "Dart",
        Travels(3, [0, -1]),
        "7bo$6bobo$5bo3bo$6b3o2$4b2o3b2o$2bo3bobo3bo$b2o3bobo3b2o$o5bobo5bo$bob2obobob2obo!",
    )
    .about("An arrowhead that can be built by colliding gliders.")
    .found("David Bell", 1992),
    entry("spider", "Spider", Travels(5, [0, -1]), include_str!("cells/spider.rle"))
        .about("A wide spaceship that creeps forward one cell in five generations.")
        .found("David Bell", 1997),
    entry(
        "canada-goose",
        "Canada goose",
        Travels(4, [-1, -1]),
        "3o$o9b2o$bo6b3obo$3b2o2b2o$4bo$8bo$4b2o3bo$3bobob2o$3bobo2bob2o$2bo4b2o$2b2o$2b2o!",
    )
    .about("A glider that pulls a pair of wings behind it.")
    .found("Jason Summers", 1999),
    entry(
        "weekender",
        "Weekender",
        Travels(7, [0, -2]),
        "bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!",
    )
    .about("It moves two cells in seven generations, a speed that took thirty years to find.")
    .found("David Eppstein", 2000),
    entry("loafer", "Loafer", Travels(7, [-1, 0]), "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!")
        .about("Twenty cells that push a loaf along, overlooked for more than forty years.")
        .found("Josh Ball", 2013),
    entry("copperhead", "Copperhead", Travels(10, [0, -1]), "b4o2$bo2bo$ob2obo$o4bo2$o4bo$2o2b2o$6o$bo2bo$2b2o$2b2o!")
        .about("Very slow and surprisingly small, it shows that simple searches can still find new speeds.")
        .found("zdr", 2016),
    entry("sir-robin", "Sir Robin", Travels(6, [-1, -2]), include_str!("cells/sir-robin.rle"))
        .about("It moves like a knight in chess, the first to do so without being built from circuitry.")
        .found("Adam P. Goucher and Tomas Rokicki", 2018),
    entry(
        "gosper-gun",
        "Gosper glider gun",
        Shoots(30),
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    )
    .about("It won Conway's prize by proving that a pattern can grow without limit.")
    .found("Bill Gosper", 1970),
    entry("new-gun", "New gun", Shoots(46), include_str!("cells/new-gun.rle"))
        .about("The second kind of gun, made from two twin bees shuttles.")
        .found("Bill Gosper", 1971),
    entry("b52-bomber", "B-52 bomber", Shoots(104), include_str!("cells/b52-bomber.rle"))
        .about("A gun with two barrels, which fire in turn.")
        .found("Noam Elkies and David Bell", 1996),
    entry(
        "simkin-gun",
        "Simkin glider gun",
        Shoots(120),
        "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!",
    )
    .about("As few cells as Gosper's gun, on a quite different principle, found 45 years later.")
    .found("Michael Simkin", 2015),
    entry("puffer-1", "Puffer 1", Puffs(128, [0, -64]), include_str!("cells/puffer-1.rle"))
        .about("The first pattern found that moves and leaves a trail.")
        .found("Bill Gosper", 1971),
    entry(
        "puffer-train",
        "Puffer train",
        Puffs(140, [0, -70]),
        "b3o11b3o$o2bo10bo2bo$3bo4b3o6bo$3bo4bo2bo5bo$2bo4bo8bo!",
    )
    .about("Two spaceships escort an engine whose smoke takes thousands of generations to fall into a rhythm.")
    .by("Bill Gosper"),
    entry("space-rake", "Space rake", Puffs(20, [10, 0]), include_str!("cells/space-rake.rle"))
        .about("A gun on the move: it flies along and sends out gliders."),
    entry(
        "blinker-puffer",
        "Blinker puffer",
        Puffs(8, [-4, 0]),
        "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!",
    )
    .about("It lays a tidy line of blinkers.")
    .found("Robert Wainwright", 1984),
    entry("pufferfish", "Pufferfish", Puffs(12, [0, -6]), include_str!("cells/pufferfish.rle"))
        .about("A puffer that nobody designed: it swam out of a symmetric soup, leaving pairs of blocks.")
        .found("Richard Schank", 2014),
    entry("noahs-ark", "Noah's ark", Puffs(1344, [-112, -112]), "10bobo$9bo$10bo2bo$12b3o6$bo$obo2$o2bo$2b2o$3bo!")
        .about("Two switch engines that keep each other going, and leave objects of many kinds, two by two.")
        .found("Charles Corderman", 1971),
    entry("r-pentomino", "R-pentomino", Settles(1103), "b2o$2o$bo!")
        .about("Five cells that boil for over a thousand generations; the glider was first noticed here."),
    entry("b-heptomino", "B-heptomino", Settles(148), "ob2o$3o$bo!")
        .about("A common burst that lunges forward, and drives many puffers and guns."),
    entry("pi-heptomino", "Pi-heptomino", Settles(173), "3o$obo$obo!")
        .about("A symmetric explosion that appears in almost every large soup."),
    entry("herschel", "Herschel", Settles(128), "o$obo$3o$2bo!")
        .about("Still lifes can steer this burst along a track, which makes it the workhorse of Life circuits."),
    entry("century", "Century", Settles(103), "2b2o$3o$bo!")
        .about("Six cells that last just over a hundred generations, and end as three blocks and a blinker."),
    entry("diehard", "Diehard", Vanishes(130), "6bo$2o$bo3b3o!")
        .about("Seven cells that struggle for a long while, and then leave nothing at all."),
    entry("acorn", "Acorn", Settles(5206), "bo$3bo$2o2b3o!")
        .about("Seven cells that grow into 633.")
        .by("Charles Corderman"),
    entry("rabbits", "Rabbits", Settles(17331), "o3b3o$3o2bo$bo!")
        .about("Nine cells that multiply into 1,744.")
        .found("Andrew Trevorrow", 1986),
    entry("lidka", "Lidka", Settles(29055), "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!")
        .about("Thirteen cells that stay busy for nearly thirty thousand generations.")
        .found("Andrzej Okrasinski and David Bell", 2005),
    entry("ten-cell-growth", "Ten-cell infinite growth", GrowsLinearly, "6bo$4bob2o$4bobo$4bo$2bo$obo!")
        .about("It becomes a switch engine that lays blocks for ever; nothing with fewer cells grows without limit.")
        .found("Paul Callahan", 1997),
    entry("one-row-growth", "One-row infinite growth", GrowsLinearly, "8ob5o3b3o6b7ob5o!")
        .about("A single row, 39 cells wide, that launches two switch engines.")
        .found("Paul Callahan", 1998),
    entry("spacefiller", "Spacefiller", GrowsQuadratically, include_str!("cells/spacefiller.rle"))
        .about("It spreads in all four directions and fills the plane with stripes.")
        .by("Tim Coe"),
    entry("breeder", "Breeder 1", GrowsQuadratically, include_str!("cells/breeder.rle"))
        .about("A fleet of puffers builds a line of guns, whose gliders fill a triangle: the first quadratic growth.")
        .by("Bill Gosper"),
    entry("replicator", "HighLife replicator", Replicates(12), "2b3o$bo2bo$o3bo$o2bo$3o!")
        .under("B36/S23")
        .about("Twelve cells that copy themselves again and again, the reason why HighLife is famous.")
        .by("Nathan Thompson"),
    entry("bomber", "HighLife bomber", Travels(48, [-8, -8]), "7bo$2b3o3bo$bo$bo$bo2bo2bo$7bo$7bo4bo$o3b3o5bo$bo10bo!")
        .under("B36/S23")
        .about("A blinker removes one copy of a replicator each time, so the other copy travels."),
    entry("hex-ring", "Hex Life ring", Oscillates(3), "2o$obo$b2o!")
        .under("B2/S34H")
        .about("The six neighbours of one hexagon, which pulse outwards and back."),
    entry("hex-p5", "Hex Life period 5 oscillator", Oscillates(5), "4bo$ob2o$b3o$3o$bobo!")
        .under("B2/S34H")
        .about("A longer cycle on the hexagonal grid."),
    entry("callahan-glider", "Glider of Callahan's hexagonal rule", Travels(4, [-2, -2]), "2o$o$o$o$3bo!")
        .under("B2o/S2m34H")
        .about(
            "A hexagonal rule gets a small glider when it heeds where the neighbours lie, not only how many there are.",
        ),
    entry("hex-glider", "Hexagonal glider", Travels(10, [0, -2]), "obo$4bo$2bo$bo2bobo$3bo$5bo!")
        .under("B245/S3H")
        .about("A loose cloud that travels under a hexagonal rule which only counts neighbours."),
    entry("seeds-moon", "Seeds moon", Travels(1, [-1, 0]), "bo$o$o$bo!")
        .under("B2/S")
        .about("Under Seeds no cell survives, yet these four move at the speed of light."),
    entry("brain-photon", "Brian's Brain photon", Travels(1, [1, 0]), "BA$BA!")
        .under("/2/3")
        .about("Two firing cells, with two resting ones behind that keep the wave from going back."),
    entry("brain-butterfly", "Brian's Brain butterfly", Travels(4, [1, -1]), ".A$B.B$2.2A$2.B!")
        .under("/2/3")
        .about("A slow diagonal spaceship in a rule where almost everything races along rows."),
    entry("brain-rotor", "Brian's Brain rotor", Oscillates(3), ".A$.2BA$A2B$2.A!")
        .under("/2/3")
        .about("It stays in one place, which is rare in this restless rule."),
    entry("star-wars-cross", "Star Wars cross", Still, ".A$3A$.A!")
        .under("345/2/4")
        .about("Unlike Brian's Brain, Star Wars has walls that stand, and this is their building block."),
    entry("star-wars-photon", "Star Wars photon", Travels(1, [0, -1]), "2A$2B$2C!")
        .under("345/2/4")
        .about("A bolt with a tail that fades through two states."),
    entry("star-wars-orbit", "Star Wars orbit", Oscillates(12), ".A$B.A$C3A$2.A!")
        .under("345/2/4")
        .about("One spark that circles a cross for ever."),
    entry("wireworld-clock", "WireWorld clock", Oscillates(6), ".BA$C2.4CBA4C$.2C!")
        .under("WireWorld")
        .about("An electron circles a loop, and sends a copy of itself down the wire on each round."),
    entry(
        "wireworld-diodes",
        "WireWorld diodes",
        Oscillates(10),
        "10.2C$.3CB2.4C.2CBA4C$C4.AC3.2C$.4C2.C$7.C2.2C$8.2C.9C$10.2C!",
    )
    .under("WireWorld")
    .about("A clock feeds two diodes that face opposite ways, and only the upper one lets its electrons through."),
    entry("bosco", "Bosco", Oscillates(166), "3b5o$2b7o$2b8o$b10o$b3o3b4o$3o5b4o$bo5b4o$b2o3b5o$2b2o2b4o$3b5o$4b3o!")
        .under("R5,C0,M1,S34..58,B34..45,NM")
        .by("Kellie Evans")
        .about("It crawls off like a bug, bursts, and crawls back. Small soups often turn into it."),
    entry(
        "bosco-bug",
        "Bosco's Rule bug",
        Travels(6, [0, 5]),
        "4b4o$3b2o2b2o$2b2o4b2o$b3o4b3o$4o4b4o$b3o4b3o$b4o2b4o$2b8o$2b8o$3b6o$3b6o!",
    )
    .under("R5,C0,M1,S34..58,B34..45,NM")
    .about("A hollow spaceship, of the kind that is common at longer ranges."),
    entry("langtons-ant", "Langton's ant", GrowsLinearly, "E!")
        .under("Langtons-Ant")
        .found("Christopher Langton", 1986)
        .about("It wanders for about 10,000 steps, and then builds a highway for ever."),
];
