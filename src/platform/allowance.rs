//! What this process may use of the machine, which sets the default threads and memory budget.

use std::num::NonZero;
use std::sync::LazyLock;

/// Whatever it uses, a thread takes this much address space, for its stack and its own heap.
const THREAD_ADDRESSES: u64 = 80 << 20;

/// One for each core, unless a cap on address space leaves no room for so many.
pub(crate) fn default_threads() -> usize {
    static THREADS: LazyLock<usize> = LazyLock::new(|| {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        system::address_space().map_or(cores, |cap| (cap / (6 * THREAD_ADDRESSES)).clamp(1, cores as u64) as usize)
    });
    *THREADS
}

/// More threads than cores only wait for each other. Unit tests want them all the same, whatever the machine.
pub(crate) fn usable_threads(wanted: usize) -> usize {
    if cfg!(test) { wanted } else { wanted.min(default_threads()) }
}

/// Half of the memory that this process may use.
pub(crate) fn default_memory() -> u64 {
    static HALF: LazyLock<u64> = LazyLock::new(|| {
        const IF_UNKNOWN: u64 = 4 << 30;
        let caps = [system::memory(), addresses_left_by_threads()];
        caps.into_iter().flatten().filter(|&bytes| bytes > 0).min().unwrap_or(IF_UNKNOWN) / 2
    });
    *HALF
}

/// The budget that a cap on address space leaves room for, if there is a cap. Growing tables need twice their size.
pub fn largest_budget() -> Option<u64> {
    Some(addresses_left_by_threads()? / 2)
}

fn addresses_left_by_threads() -> Option<u64> {
    system::address_space()
        .map(|cap| cap.saturating_sub(THREAD_ADDRESSES * (default_threads() as u64 + 2)).max(cap / 4))
}

/// Whether address space can be taken without a thought, since only the pages that are touched count. Windows
/// counts them all.
pub(crate) fn has_spare_addresses() -> bool {
    cfg!(unix) && usize::BITS == 64 && system::address_space().is_none()
}

/// The `sysinfo` crate would take a tenth of a short run, and miss the control group of a Slurm job.
#[cfg(target_os = "linux")]
mod system {
    use std::fs::read_to_string;
    use std::path::Path;

    pub fn memory() -> Option<u64> {
        let machine = rustix::system::sysinfo();
        let installed = u128::from(machine.totalram) * u128::from(machine.mem_unit);
        let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
        installed.try_into().into_iter().chain(group_limit(&groups, Path::new("/sys/fs/cgroup"))).min()
    }

    pub fn address_space() -> Option<u64> {
        rustix::process::getrlimit(rustix::process::Resource::As).current
    }

    /// The least limit of the process's control group and of those above it, in version 1 or 2.
    fn group_limit(groups: &str, root: &Path) -> Option<u64> {
        let limit = |line: &str| {
            let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
            let (folder, file) = match controllers {
                "" => (root.to_owned(), "memory.max"),
                "memory" => (root.join("memory"), "memory.limit_in_bytes"),
                _ => return None,
            };
            let read = |group: &Path| read_to_string(folder.join(group).join(file)).ok()?.trim().parse::<u64>().ok();
            Path::new(group).ancestors().filter_map(read).min()
        };
        groups.lines().filter_map(limit).min()
    }

    #[test]
    fn the_tightest_control_group_sets_the_limit() {
        let root = tempfile::tempdir().unwrap();
        let files = [
            ("jobs/memory.max", "9000\n"),
            ("jobs/7/memory.max", "3000\n"),
            ("jobs/7/step/memory.max", "max\n"),
            ("memory/memory.limit_in_bytes", "5000\n"),
        ];
        for (path, limit) in files.map(|(name, limit)| (root.path().join(name), limit)) {
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, limit).unwrap();
        }
        let limits = ["0::/jobs/7/step\n", "2:cpu:/jobs\n1:memory:/unseen\n0::/\n", "0::/\n"];
        assert_eq!(limits.map(|groups| group_limit(groups, root.path())), [Some(3000), Some(5000), None]);
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub fn memory() -> Option<u64> {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        Some(system.total_memory())
    }

    /// A browser's module can address 4 GiB, and is seldom given more than half of that.
    pub fn address_space() -> Option<u64> {
        (usize::BITS == 32).then_some(2 << 30)
    }
}
