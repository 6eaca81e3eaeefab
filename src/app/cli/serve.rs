//! `merels serve`.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::time::Duration;

use anyhow::Context;
use bytesize::ByteSize;

use crate::app::web::{self, Workshop};
use crate::table::Folder;

/// Explore, review and play in the browser, or ask a JSON API
///
/// The page is inside the program and needs no network. It works with an empty folder too, and
/// solves small games on request. The address is written to standard output.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  merels serve
  merels serve --port 9000 --db /data/mill
  merels serve --listen 0.0.0.0 --read-only")]
pub(super) struct Args {
    /// The port; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 8909)]
    port: u16,

    /// The address to listen on; with any but loopback, all who can reach it are answered
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    listen: IpAddr,

    /// Solve nothing on request
    #[arg(long)]
    read_only: bool,

    /// The memory for unpacked values of each game in use
    #[arg(long, value_name = "SIZE", default_value = "128MiB")]
    cache: ByteSize,

    /// Close a connection that has been silent for so long
    #[arg(long, value_name = "SECONDS", default_value_t = 30)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    idle: u32,
}

impl Args {
    pub fn run(self, folder: &Folder) -> anyhow::Result<()> {
        let cache_bytes = self.cache.as_u64().try_into().context("the cache is too large")?;
        let address = SocketAddr::new(self.listen, self.port);
        let listener = TcpListener::bind(address)
            .with_context(|| format!("cannot listen on {address} (`--port` picks another port)"))?;
        writeln!(io::stdout(), "http://{}/", listener.local_addr()?)?;
        let root = folder.root().display();
        drop(writeln!(io::stderr(), "Serving the tables in {root}. Ctrl-C stops the server."));
        let workshop = Workshop::new(folder.clone(), cache_bytes, self.read_only);
        Ok(web::serve(listener, workshop, Duration::from_secs(self.idle.into()))?)
    }
}
