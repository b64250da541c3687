// The system's bus and memory map. hardware/soc/runtime/soc.h is the software's view of them.
package soc_pkg;

  typedef logic [31:0] word_t;

  // A request holds until the cycle in which it is acknowledged.
  typedef struct packed {
    logic        write;
    logic        fetch;  // of an instruction
    logic        burst;  // a read of the next word follows at once, as a cache fills a line
    logic [31:2] address;
    word_t       data;
    logic [3:0]  strobes;
  } req_t;

  typedef struct packed {
    logic  ack;
    word_t data;
  } rsp_t;

  // An address's top four bits. The CPU caches those below 8.
  typedef enum logic [3:0] {
    Rom    = 4'h0,
    Ram    = 4'h1,
    Flash  = 4'h8,
    System = 4'h9,
    Slot   = 4'hA,
    Gap    = 4'hF   // whatever a request may not reach
  } region_e;

  // The system's registers, by word.
  typedef enum logic [3:0] {
    Uart, CyclesLow, CyclesHigh, FlashBytes, FlashErase, FlashProgram, FlashLock, Halt, Verdict,
    FlashForgets
  } register_e;

  // Each valid verdict from the ROM moves the system on by one.
  typedef enum logic [1:0] {
    Checking,  // only the ROM runs, and no flash can be written
    Loading,   // the ROM runs again, from a reset of the CPU, and can write the boot state alone
    Running    // any code runs, and can write all flash but the boot state
  } stage_e;

  localparam int unsigned RamBytes = 128 * 1024, PageBytes = 2048;
  localparam int unsigned SystemBytes = 64, SlotBytes = 4096, BootStateBytes = 4 * PageBytes;

endpackage
