//! Bounded queues for solver work, which never runs on a thread that carries moves.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use battleship_platform::lower_thread_priority;
use battleship_web::Refusal;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use tokio::sync::{Semaphore, oneshot};

pub(crate) struct Queue {
    pool: ThreadPool,
    waiting: Semaphore,
    running: Arc<Semaphore>,
}

impl Queue {
    /// A queue in which at most `waiting` jobs wait. It uses half of the cores.
    pub(crate) fn new(name: &'static str, waiting: usize) -> Result<Queue, ThreadPoolBuildError> {
        let threads = std::thread::available_parallelism().map_or(1, |n| n.get().div_ceil(2));
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads)
            .thread_name(move |_| name.to_owned())
            .start_handler(|_| lower_thread_priority())
            .build()?;
        let running = Arc::new(Semaphore::new(threads));
        Ok(Queue { pool, waiting: Semaphore::new(waiting), running })
    }

    /// Does `job` in its turn. A caller who stops waiting gives up the place.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.prepare_and_run(async { Ok(job) }).await
    }

    /// The same for a job whose making is costly too, and so must also wait its turn.
    pub(crate) async fn prepare_and_run<T: Send + 'static>(
        &self,
        job: impl Future<Output = Result<impl FnOnce() -> Result<T, Refusal> + Send + 'static, Refusal>>,
    ) -> Result<T, Refusal> {
        let place = self.waiting.try_acquire().map_err(|_| Refusal::Busy)?;
        let turn = self.running.clone().acquire_owned().await;
        drop(place);
        let job = job.await?;
        let (reply, result) = oneshot::channel();
        self.pool.spawn(move || {
            if let Ok(outcome) = catch_unwind(AssertUnwindSafe(job)) {
                let _ = reply.send(outcome);
            }
            drop(turn);
        });
        result.await.unwrap_or(Err(Refusal::Failed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_full_queue_refuses_at_once_and_recovers() {
        let queue = Queue::new("test", 1).unwrap();
        let all_threads = queue.running.available_permits() as u32;
        let busy = queue.running.acquire_many(all_threads).await;
        let overflow = async {
            let refused = queue.run(|| Ok(2)).await;
            drop(busy);
            refused
        };
        let outcomes = tokio::join!(biased; queue.run(|| Ok(1)), overflow);
        assert_eq!(outcomes, (Ok(1), Err(Refusal::Busy)));
        assert_eq!(queue.run::<()>(|| panic!("a fault in a job")).await, Err(Refusal::Failed));
        assert_eq!(queue.run(|| Ok(3)).await, Ok(3));
    }
}
