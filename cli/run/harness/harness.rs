//! Serves the function that it is given. The user's file is the crate, and this its module.
use std::env::var;
use std::fs::{File, OpenOptions};
use std::io::{BufRead, BufReader, Write};

pub fn serve(solve: fn(Vec<Vec<i32>>) -> String) {
    let grids = File::open(var("DUNGEON_GRIDS").unwrap()).unwrap();
    let name = var("DUNGEON_REPLIES").unwrap();
    let mut replies = OpenOptions::new().write(true).open(name).unwrap();
    replies.write_all(b"ready\n").unwrap();
    for line in BufReader::new(grids).lines().map(Result::unwrap) {
        let words = line.split(|mark| "[],".contains(mark));
        let numbers: Vec<i32> = words.filter_map(|word| word.parse().ok()).collect();
        let rows = numbers[3..].chunks(numbers[1] as usize);
        let grid = rows.map(<[i32]>::to_vec).collect();
        let start = std::time::Instant::now();
        let answer = solve(grid);
        let reply = format!("{}\t{}\n", answer, start.elapsed().as_nanos());
        std::io::stdout().flush().unwrap();
        replies.write_all(reply.as_bytes()).unwrap();
    }
}
