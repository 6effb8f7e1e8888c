//! `explain`.

use crate::support::*;
use crate::{model, parts, refusal};

fn shuffles(count: usize) -> String {
    if count == 1 { "1 shuffle".into() } else { format!("{count} shuffles") }
}

/// The deck before each shuffle, and what is left after the last.
fn deal(n: usize, destinations: &[u32]) -> Vec<Vec<usize>> {
    let mut deck = Vec::from_iter(1..=n);
    let mut decks = vec![deck.clone()];
    while deck.len() >= destinations.len() {
        for (card, &destination) in deck.clone().into_iter().zip(destinations) {
            deck[destination as usize - 1] = card;
        }
        deck.remove(0);
        decks.push(deck.clone());
    }
    decks
}

/// Where the card lay after each number of shuffles, until it was dealt.
fn places(card: usize, decks: &[Vec<usize>]) -> Vec<usize> {
    decks.iter().map_while(|deck| Some(1 + deck.iter().position(|&other| other == card)?)).collect()
}

fn simulated(n: usize, destinations: &[u32], position: usize) -> String {
    let m = destinations.len();
    let decks = deal(n, destinations);
    let card = model::simulate(n as u64, destinations)[position - 1] as usize;
    let seen = places(card, &decks);

    let start = match seen.iter().position(|&place| place <= m).unwrap() {
        0 => format!("it began in the top {m}, at place {}", seen[0]),
        time => format!("it entered the top {m} after {}, at place {}", shuffles(time), seen[time]),
    };
    // A deck this large gives every card the time to be dealt, or to come round.
    let longer_deal = deal(n + 2 * m, destinations);
    let whole_route = places(card, &longer_deal);
    let mut remainder = String::new();
    let route = match whole_route[1..].iter().position(|&place| place == card) {
        Some(time) => {
            let length = time + 1;
            let all = decks.len() - 1;
            let since_last_turn = seen.iter().rev().position(|&place| place == card).unwrap();
            remainder = format!(
                "{all} mod {length} is {since_last_turn}, so it ended {} past its start\n",
                shuffles(since_last_turn)
            );
            format!("it was on a cycle, a whole turn of which takes {}", shuffles(length))
        }
        None => {
            let path = places(m, &longer_deal);
            let start = match path.iter().position(|&place| place == card.min(m)).unwrap() {
                0 => "was on".into(),
                offset => format!("began {} along", shuffles(offset)),
            };
            let length = shuffles(path.len());
            format!("it {start} the path, which leads from place {m} to the pile in {length}")
        }
    };
    let end = if seen.len() < decks.len() {
        format!("it was dealt after {}", shuffles(seen.len()))
    } else {
        let all = shuffles(decks.len() - 1);
        format!("the shuffling stopped after {all}, and left it at place {}", seen.last().unwrap())
    };
    format!("position {position} holds card {card}\n{start}\n{route}\n{end}\n{remainder}")
}

fn explained(position: impl ToString, input: &str) -> String {
    stdout(&mut bessie(&["explain", &position.to_string()]), input)
}

#[test]
fn it_tells_what_a_simulation_sees() {
    let with_every_route = vec![7, 8, 11, 9, 10, 12, 1, 2, 3, 4, 5, 6];
    let mut decks = vec![
        (4, vec![3, 4, 2, 1]),
        (4, vec![2, 1, 4, 3]),
        (12, with_every_route.clone()),
        (20, with_every_route),
    ];
    // Wine takes a long time to start each program.
    let largest_m = if cfg!(windows) { 2 } else { 7 };
    for m in 1..=largest_m {
        for shape in ["random", "one-path", "one-cycle", "cycles-2"] {
            let (_, destinations, _) = parts(&generate(&format!("--m {m} --shape {shape}")));
            decks.extend([m, m + 1, m + 2, 2 * m + 3].map(|n| (n, destinations.clone())));
        }
    }
    for (n, destinations) in decks {
        let input = model::text(n as u64, &destinations, &[]);
        for position in 1..=n {
            assert_eq!(explained(position, &input), simulated(n, &destinations, position));
        }
    }
}

#[test]
fn it_takes_the_largest_deck_and_ignores_what_follows_the_permutation() {
    let input = "1000000000000000000 3 9  3 1 2  junk";
    let expected = "position 3 holds card 999999999999999998\n\
        it entered the top 3 after 999999999999999995 shuffles, at place 3\n\
        it was on the path, which leads from place 3 to the pile in 3 shuffles\n\
        it was dealt after 999999999999999998 shuffles\n";
    assert_eq!(explained(3, input), expected);
}

#[test]
fn a_position_outside_the_pile_gets_the_usual_message() {
    for position in ["0", "6"] {
        let refused = refusal(&mut bessie(&["explain", position]), SAMPLE);
        let message = format!("the position is {position}; positions run from 1 to 5");
        assert_eq!(refused, ("".into(), message));
    }
}
