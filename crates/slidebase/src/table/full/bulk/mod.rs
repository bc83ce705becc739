//! Many boards at once, for the sizes where that is measured to pay.

mod kernels;
mod lockstep;
mod memo;
mod pages;

pub(crate) use memo::{Memos, recall_distances};
