//! Minimum vertex covers: the smallest sets of cells that meet every place for a ship of two. On an
//! empty board they are the two colours of a checkerboard.
//!
//! Places are the edges of a bipartite graph on the cells. A maximum matching, found by augmenting
//! paths, gives the size of a cover (König's theorem). It also tells which cells are in all, some
//! or none of them (the Gallai-Edmonds decomposition).

/// How many of the minimum covers hold a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InCovers {
    None,
    Some,
    All,
}

#[derive(Clone)]
pub(crate) struct VertexCover {
    pub(crate) size: usize,
    /// By cell: which of the smallest sets hold it.
    pub(crate) cells: Vec<InCovers>,
    graph: Vec<Neighbours>,
}

#[derive(Clone, Copy, Default)]
struct Neighbours {
    cells: [u16; 4],
    count: u8,
}

impl VertexCover {
    pub(super) fn new(size: usize, places: impl Iterator<Item = (usize, usize)>) -> VertexCover {
        let mut graph = vec![Neighbours::default(); size];
        for (from, to) in places.flat_map(|(a, b)| [(a, b), (b, a)]) {
            let list = &mut graph[from];
            list.cells[usize::from(list.count)] = to as u16;
            list.count += 1;
        }
        let mut cover = VertexCover { size: 0, cells: vec![InCovers::Some; size], graph };
        let (mut partners, mut seen) = (vec![None; size], vec![usize::MAX; size]);
        for cell in 0..size {
            if partners[cell].is_none() && cover.augment(cell, cell, &mut partners, &mut seen) {
                cover.size += 1;
            }
        }
        // Cells that some maximum matching misses are in no cover, so their neighbours are in all.
        let mut missed: Vec<usize> = (0..size).filter(|&cell| partners[cell].is_none()).collect();
        while let Some(cell) = missed.pop() {
            cover.cells[cell] = InCovers::None;
            for next in cover.neighbours(cell) {
                if std::mem::replace(&mut cover.cells[next], InCovers::All) != InCovers::All {
                    missed.extend(partners[next]);
                }
            }
        }
        cover
    }

    /// The cells with which `cell` makes a place.
    pub(super) fn neighbours(&self, cell: usize) -> impl ExactSizeIterator<Item = usize> + use<> {
        let Neighbours { cells, count } = self.graph[cell];
        cells.into_iter().take(count.into()).map(usize::from)
    }

    /// Finds `cell` a partner, moving others if need be. `seen` marks what this `search` has tried.
    fn augment(
        &self,
        cell: usize,
        search: usize,
        partners: &mut [Option<usize>],
        seen: &mut [usize],
    ) -> bool {
        let single = self.neighbours(cell).find(|&next| partners[next].is_none());
        let found = single.or_else(|| {
            self.neighbours(cell).find(|&next| {
                std::mem::replace(&mut seen[next], search) != search
                    && partners[next]
                        .is_some_and(|other| self.augment(other, search, partners, seen))
            })
        });
        if let Some(next) = found {
            (partners[cell], partners[next]) = (Some(next), Some(cell));
        }
        found.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::Grid;

    #[test]
    fn agrees_with_trying_every_set() {
        let grid = Grid { rows: 3, columns: 4 };
        for open in (0..1usize << 12).step_by(7) {
            let ends = |spot| (spot / 2, grid.cells(spot, 2).last().unwrap());
            let places: Vec<_> =
                grid.spots(2).map(ends).filter(|(a, b)| open >> a & open >> b & 1 == 1).collect();
            let covers = (0..1u32 << 12)
                .filter(|set| places.iter().all(|(a, b)| (set >> a | set >> b) & 1 == 1));
            let size = covers.clone().map(u32::count_ones).min().unwrap();
            let smallest: Vec<u32> = covers.filter(|set| set.count_ones() == size).collect();
            let expected = (0..12).map(|cell| {
                match smallest.iter().filter(|&set| set >> cell & 1 == 1).count() {
                    0 => InCovers::None,
                    count if count == smallest.len() => InCovers::All,
                    _ => InCovers::Some,
                }
            });
            let cover = VertexCover::new(12, places.into_iter());
            assert_eq!((cover.size, cover.cells), (size as usize, expected.collect()));
        }
    }
}
