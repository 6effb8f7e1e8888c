//! Looks into a machine, by GDB's remote protocol and by QEMU's own, QMP.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::time::{Duration, Instant};
use std::{env, fs, process, thread};

use super::{Image, Machine, PATIENCE};

pub struct Debugger {
    gdb: BufReader<UnixStream>,
    qmp: BufReader<UnixStream>,
}

impl Debugger {
    /// Starts a machine that counts instructions, stopped before its first.
    pub fn start(image: &Image) -> (Machine, Self) {
        // Not under `target/`, since a socket's path must be short.
        let name = |kind| format!("bessie-{}-{}.{kind}", process::id(), image.name);
        let paths = ["gdb", "qmp"].map(|kind| env::temp_dir().join(name(kind)));
        let listeners = paths.each_ref().map(|path| UnixListener::bind(path).unwrap());
        let [gdb, qmp] = paths.each_ref().map(|path| format!("unix:{}", path.display()));
        let args = ["-S", "-icount", "shift=0", "-gdb", &gdb, "-qmp", &qmp].map(String::from);
        let machine = Machine::start(image, "stdio", &args);
        let [gdb, qmp] = listeners.map(|listener| accept(&listener));
        paths.iter().for_each(|path| fs::remove_file(path).unwrap());
        let mut debugger = Self { gdb, qmp };
        debugger.ask_qmp("qmp_capabilities");
        (machine, debugger)
    }

    pub fn resume(&mut self) {
        self.send("c");
    }

    pub fn stop(&mut self) {
        self.gdb.get_mut().write_all(&[0x03]).unwrap();
        self.reply();
    }

    /// Runs until the processor is at `address`, and gives the instructions so far.
    pub fn run_to(&mut self, address: u32) -> u64 {
        assert_eq!(self.ask(&format!("Z0,{address:x},2")), "OK");
        self.ask("c");
        assert_eq!(self.ask(&format!("z0,{address:x},2")), "OK");
        let state = self.ask_qmp("query-replay");
        let count = state.split_once("\"icount\": ").unwrap().1;
        count.split([',', '}']).next().unwrap().parse().unwrap()
    }

    /// Where an Arm function that has just been entered will return to.
    pub fn return_address(&mut self) -> u32 {
        let link_register = &self.ask("g")[14 * 8..15 * 8];
        u32::from_str_radix(link_register, 16).unwrap().swap_bytes() & !1
    }

    pub fn read(&mut self, address: u32, length: u32) -> Vec<u8> {
        let byte = |address| u8::from_str_radix(&self.ask(&format!("m{address:x},1")), 16).unwrap();
        (address..address + length).map(byte).collect()
    }

    pub fn read_word(&mut self, address: u32) -> u32 {
        u32::from_le_bytes(self.read(address, 4).try_into().unwrap())
    }

    pub fn write(&mut self, address: u32, byte: u8) {
        assert_eq!(self.ask(&format!("M{address:x},1:{byte:02x}")), "OK");
    }

    fn ask(&mut self, packet: &str) -> String {
        self.send(packet);
        self.reply()
    }

    fn send(&mut self, packet: &str) {
        let sum = packet.bytes().fold(0, u8::wrapping_add);
        self.gdb.get_mut().write_all(format!("${packet}#{sum:02x}").as_bytes()).unwrap();
    }

    fn reply(&mut self) -> String {
        let mut packet = Vec::new();
        self.gdb.skip_until(b'$').unwrap();
        self.gdb.read_until(b'#', &mut packet).unwrap();
        self.gdb.read_exact(&mut [0; 2]).unwrap();
        self.gdb.get_mut().write_all(b"+").unwrap();
        packet.pop();
        String::from_utf8(packet).unwrap()
    }

    fn ask_qmp(&mut self, command: &str) -> String {
        let request = format!("{{\"execute\": \"{command}\"}}\n");
        self.qmp.get_mut().write_all(request.as_bytes()).unwrap();
        let mut lines = self.qmp.by_ref().lines().map(Result::unwrap);
        lines.find(|line| line.starts_with("{\"return\"")).unwrap()
    }
}

fn accept(listener: &UnixListener) -> BufReader<UnixStream> {
    listener.set_nonblocking(true).unwrap();
    let start = Instant::now();
    loop {
        if let Ok((stream, _)) = listener.accept() {
            stream.set_nonblocking(false).unwrap();
            stream.set_read_timeout(Some(PATIENCE)).unwrap();
            return BufReader::new(stream);
        }
        assert!(start.elapsed() < PATIENCE, "QEMU did not connect");
        thread::sleep(Duration::from_millis(10));
    }
}
