//! Looks into a QEMU machine, by GDB's remote protocol.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use super::image::Image;
use super::qemu;
use super::terminal::{PATIENCE, Terminal};

// The numbers of registers. The first two are Arm's.
pub const SP: usize = 13;
pub const PC: usize = 15;
pub const RISC_V_PC: usize = 32;

pub struct Debugger(BufReader<TcpStream>);

impl Debugger {
    /// Starts a machine that is stopped before its first instruction.
    pub fn start(image: &Image) -> (Terminal, Self) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let socket = format!(
            "socket,id=gdb,host=127.0.0.1,port={},nodelay=on",
            listener.local_addr().unwrap().port()
        );
        let mut command = qemu::command(image, "stdio");
        // A lockup, which one test is after, dumps the registers there.
        command.args(["-S", "-chardev", &socket, "-gdb", "chardev:gdb"]).stderr(Stdio::null());
        (qemu::spawn(&mut command), Self(accept(&listener)))
    }

    pub fn resume(&mut self) {
        self.send("c");
    }

    pub fn stop(&mut self) {
        self.0.get_mut().write_all(&[0x03]).unwrap();
        self.reply().unwrap();
    }

    /// Runs until something stops the machine, and gives the reason unless QEMU has ended.
    pub fn run(&mut self) -> Option<String> {
        self.resume();
        self.reply()
    }

    pub fn run_to(&mut self, address: u32) {
        self.set_breakpoint(true, address);
        self.run().expect("QEMU to stop at the breakpoint");
        self.set_breakpoint(false, address);
    }

    /// Runs one instruction, and gives the reason for the stop.
    pub fn step(&mut self) -> String {
        self.ask("s")
    }

    pub fn kill(&mut self) {
        self.send("k");
    }

    pub fn set_breakpoint(&mut self, is_on: bool, address: u32) {
        // The lowest bit of a Thumb function is not part of its address.
        self.order(&format!("{}0,{:x},2", if is_on { 'Z' } else { 'z' }, address & !1));
    }

    pub fn watch_stores(&mut self, is_on: bool, start: u32, end: u32) {
        self.order(&format!("{}2,{start:x},{:x}", if is_on { 'Z' } else { 'z' }, end - start));
    }

    /// Sets a register of a 32-bit processor.
    pub fn set(&mut self, register: usize, value: u32) {
        let mut all = self.ask("g");
        all.replace_range(8 * register..8 * register + 8, &format!("{:08x}", value.swap_bytes()));
        self.order(&format!("G{all}"));
    }

    pub fn read(&mut self, address: u32, length: u32) -> Vec<u8> {
        let byte = |address| u8::from_str_radix(&self.ask(&format!("m{address:x},1")), 16).unwrap();
        (address..address + length).map(byte).collect()
    }

    pub fn read_word(&mut self, address: u32) -> u32 {
        u32::from_le_bytes(self.read(address, 4).try_into().unwrap())
    }

    pub fn write(&mut self, address: u32, byte: u8) {
        self.order(&format!("M{address:x},1:{byte:02x}"));
    }

    fn order(&mut self, packet: &str) {
        assert_eq!(self.ask(packet), "OK", "{packet}");
    }

    fn ask(&mut self, packet: &str) -> String {
        self.send(packet);
        self.reply().expect("a reply from QEMU")
    }

    fn send(&mut self, packet: &str) {
        let sum = packet.bytes().fold(0, u8::wrapping_add);
        self.0.get_mut().write_all(format!("${packet}#{sum:02x}").as_bytes()).unwrap();
    }

    fn reply(&mut self) -> Option<String> {
        let mut packet = Vec::new();
        match self.0.skip_until(b'$') {
            Err(error) if error.kind() == std::io::ErrorKind::ConnectionReset => return None,
            skipped => skipped.expect("QEMU to reply or to end"),
        };
        self.0.read_until(b'#', &mut packet).unwrap();
        packet.pop()?;
        self.0.read_exact(&mut [0; 2]).unwrap();
        self.0.get_mut().write_all(b"+").unwrap();
        Some(String::from_utf8(packet).unwrap())
    }
}

fn accept(listener: &TcpListener) -> BufReader<TcpStream> {
    listener.set_nonblocking(true).unwrap();
    let start = Instant::now();
    loop {
        if let Ok((stream, _)) = listener.accept() {
            stream.set_nonblocking(false).unwrap();
            stream.set_nodelay(true).unwrap();
            stream.set_read_timeout(Some(PATIENCE)).unwrap();
            return BufReader::new(stream);
        }
        assert!(start.elapsed() < PATIENCE, "QEMU did not connect");
        thread::sleep(Duration::from_millis(10));
    }
}
