// Generated from hardware/rtl/registers/wlf_regs.rdl by `make registers`. Do not edit.
/* verilator lint_off GENUNNAMED */
/* verilator lint_off MULTIDRIVEN */
/* verilator lint_off UNUSEDSIGNAL */
/* verilator lint_off UNUSEDPARAM */
/* verilator lint_off WIDTHEXPAND */
/* verilator lint_off WIDTHTRUNC */
module wlf_regs (
        input wire clk,
        input wire arst_n,

        input wire s_cpuif_req,
        input wire s_cpuif_req_is_wr,
        input wire [8:0] s_cpuif_addr,
        input wire [31:0] s_cpuif_wr_data,
        input wire [31:0] s_cpuif_wr_biten,
        output wire s_cpuif_req_stall_wr,
        output wire s_cpuif_req_stall_rd,
        output wire s_cpuif_rd_ack,
        output wire s_cpuif_rd_err,
        output wire [31:0] s_cpuif_rd_data,
        output wire s_cpuif_wr_ack,
        output wire s_cpuif_wr_err,

        input wlf_regs_pkg::wlf_regs__in_t hwif_in,
        output wlf_regs_pkg::wlf_regs__out_t hwif_out
    );

    //--------------------------------------------------------------------------
    // CPU Bus interface logic
    //--------------------------------------------------------------------------
    logic cpuif_req;
    logic cpuif_req_is_wr;
    logic [8:0] cpuif_addr;
    logic [31:0] cpuif_wr_data;
    logic [31:0] cpuif_wr_biten;
    logic cpuif_req_stall_wr;
    logic cpuif_req_stall_rd;

    logic cpuif_rd_ack;
    logic cpuif_rd_err;
    logic [31:0] cpuif_rd_data;

    logic cpuif_wr_ack;
    logic cpuif_wr_err;

    assign cpuif_req = s_cpuif_req;
    assign cpuif_req_is_wr = s_cpuif_req_is_wr;
    assign cpuif_addr = s_cpuif_addr;
    assign cpuif_wr_data = s_cpuif_wr_data;
    assign cpuif_wr_biten = s_cpuif_wr_biten;
    assign s_cpuif_req_stall_wr = cpuif_req_stall_wr;
    assign s_cpuif_req_stall_rd = cpuif_req_stall_rd;
    assign s_cpuif_rd_ack = cpuif_rd_ack;
    assign s_cpuif_rd_err = cpuif_rd_err;
    assign s_cpuif_rd_data = cpuif_rd_data;
    assign s_cpuif_wr_ack = cpuif_wr_ack;
    assign s_cpuif_wr_err = cpuif_wr_err;

    logic cpuif_req_masked;
    logic external_pending;

    // Read & write latencies are balanced. Stalls not required
    // except if external
    assign cpuif_req_stall_rd = external_pending;
    assign cpuif_req_stall_wr = external_pending;
    assign cpuif_req_masked = cpuif_req
                            & !(!cpuif_req_is_wr & cpuif_req_stall_rd)
                            & !(cpuif_req_is_wr & cpuif_req_stall_wr);

    //--------------------------------------------------------------------------
    // Address Decode
    //--------------------------------------------------------------------------
    typedef struct {
        logic ID;
        logic FEATURES;
        logic STATUS;
        logic EVENTS;
        logic IRQ_ENABLE;
        logic ZEROISE;
        logic SCHEMES;
        logic COMMAND;
        logic LAYER;
        logic TREE_HIGH;
        logic TREE_LOW;
        logic LEAF;
        logic NODE_INDEX;
        logic SET;
        logic FIRST;
        logic END;
        logic NEXT;
        logic VERDICT;
        logic PROGRESS;
        logic CORE;
        logic LOCK;
        logic DMA;
        logic SCHEME;
        logic PUB_SEED[8];
        logic SK_SEED[8];
        logic KEY[8];
        logic LEFT[8];
        logic RIGHT[8];
        logic LANE_IN;
        logic LANE_OUT;
        logic DIGIT;
        logic TAKEN;
        logic RESULT[8];
        logic ADDRESS;
        logic DATA;
        logic MESSAGE;
        logic MESSAGE_END;
    } decoded_reg_strb_t;
    decoded_reg_strb_t decoded_reg_strb;
    logic decoded_err;
    logic decoded_req_is_external;

    logic [8:0] decoded_addr;
    logic decoded_req;
    logic decoded_req_is_wr;
    logic [31:0] decoded_wr_data;
    logic [31:0] decoded_wr_biten;

    always_comb begin
        automatic logic is_valid_addr;
        automatic logic is_valid_rw;
        automatic logic is_external;
        is_external = '0;
        is_valid_addr = '1; // No valid address check
        is_valid_rw = '1; // No valid RW check
        decoded_reg_strb.ID = cpuif_req_masked & (cpuif_addr == 9'h0) & !cpuif_req_is_wr;
        decoded_reg_strb.FEATURES = cpuif_req_masked & (cpuif_addr == 9'h4) & !cpuif_req_is_wr;
        decoded_reg_strb.STATUS = cpuif_req_masked & (cpuif_addr == 9'h8) & !cpuif_req_is_wr;
        decoded_reg_strb.EVENTS = cpuif_req_masked & (cpuif_addr == 9'hc);
        decoded_reg_strb.IRQ_ENABLE = cpuif_req_masked & (cpuif_addr == 9'h10);
        decoded_reg_strb.ZEROISE = cpuif_req_masked & (cpuif_addr == 9'h14) & cpuif_req_is_wr;
        decoded_reg_strb.SCHEMES = cpuif_req_masked & (cpuif_addr == 9'h18) & !cpuif_req_is_wr;
        decoded_reg_strb.COMMAND = cpuif_req_masked & (cpuif_addr == 9'h40) & cpuif_req_is_wr;
        decoded_reg_strb.LAYER = cpuif_req_masked & (cpuif_addr == 9'h44) & cpuif_req_is_wr;
        is_external |= cpuif_req_masked & (cpuif_addr == 9'h44) & cpuif_req_is_wr;
        decoded_reg_strb.TREE_HIGH = cpuif_req_masked & (cpuif_addr == 9'h48) & cpuif_req_is_wr;
        is_external |= cpuif_req_masked & (cpuif_addr == 9'h48) & cpuif_req_is_wr;
        decoded_reg_strb.TREE_LOW = cpuif_req_masked & (cpuif_addr == 9'h4c) & cpuif_req_is_wr;
        is_external |= cpuif_req_masked & (cpuif_addr == 9'h4c) & cpuif_req_is_wr;
        decoded_reg_strb.LEAF = cpuif_req_masked & (cpuif_addr == 9'h50) & cpuif_req_is_wr;
        is_external |= cpuif_req_masked & (cpuif_addr == 9'h50) & cpuif_req_is_wr;
        decoded_reg_strb.NODE_INDEX = cpuif_req_masked & (cpuif_addr == 9'h54) & cpuif_req_is_wr;
        decoded_reg_strb.SET = cpuif_req_masked & (cpuif_addr == 9'h58) & cpuif_req_is_wr;
        decoded_reg_strb.FIRST = cpuif_req_masked & (cpuif_addr == 9'h5c) & cpuif_req_is_wr;
        decoded_reg_strb.END = cpuif_req_masked & (cpuif_addr == 9'h60) & cpuif_req_is_wr;
        decoded_reg_strb.NEXT = cpuif_req_masked & (cpuif_addr == 9'h64) & !cpuif_req_is_wr;
        decoded_reg_strb.VERDICT = cpuif_req_masked & (cpuif_addr == 9'h68) & !cpuif_req_is_wr;
        decoded_reg_strb.PROGRESS = cpuif_req_masked & (cpuif_addr == 9'h6c) & !cpuif_req_is_wr;
        decoded_reg_strb.CORE = cpuif_req_masked & (cpuif_addr == 9'h70) & !cpuif_req_is_wr;
        decoded_reg_strb.LOCK = cpuif_req_masked & (cpuif_addr == 9'h74);
        decoded_reg_strb.DMA = cpuif_req_masked & (cpuif_addr == 9'h78) & cpuif_req_is_wr;
        decoded_reg_strb.SCHEME = cpuif_req_masked & (cpuif_addr == 9'h7c) & cpuif_req_is_wr;
        for(int i0=0; i0<8; i0++) begin
            decoded_reg_strb.PUB_SEED[i0] = cpuif_req_masked & (cpuif_addr == 9'h80 + (9)'(i0) * 9'h4) & cpuif_req_is_wr;
            is_external |= cpuif_req_masked & (cpuif_addr == 9'h80 + (9)'(i0) * 9'h4) & cpuif_req_is_wr;
        end
        for(int i0=0; i0<8; i0++) begin
            decoded_reg_strb.SK_SEED[i0] = cpuif_req_masked & (cpuif_addr == 9'ha0 + (9)'(i0) * 9'h4) & cpuif_req_is_wr;
            is_external |= cpuif_req_masked & (cpuif_addr == 9'ha0 + (9)'(i0) * 9'h4) & cpuif_req_is_wr;
        end
        for(int i0=0; i0<8; i0++) begin
            decoded_reg_strb.KEY[i0] = cpuif_req_masked & (cpuif_addr == 9'h100 + (9)'(i0) * 9'h4) & cpuif_req_is_wr;
            is_external |= cpuif_req_masked & (cpuif_addr == 9'h100 + (9)'(i0) * 9'h4) & cpuif_req_is_wr;
        end
        for(int i0=0; i0<8; i0++) begin
            decoded_reg_strb.LEFT[i0] = cpuif_req_masked & (cpuif_addr == 9'h120 + (9)'(i0) * 9'h4) & cpuif_req_is_wr;
            is_external |= cpuif_req_masked & (cpuif_addr == 9'h120 + (9)'(i0) * 9'h4) & cpuif_req_is_wr;
        end
        for(int i0=0; i0<8; i0++) begin
            decoded_reg_strb.RIGHT[i0] = cpuif_req_masked & (cpuif_addr == 9'h140 + (9)'(i0) * 9'h4) & cpuif_req_is_wr;
            is_external |= cpuif_req_masked & (cpuif_addr == 9'h140 + (9)'(i0) * 9'h4) & cpuif_req_is_wr;
        end
        decoded_reg_strb.LANE_IN = cpuif_req_masked & (cpuif_addr == 9'h160) & cpuif_req_is_wr;
        decoded_reg_strb.LANE_OUT = cpuif_req_masked & (cpuif_addr == 9'h164) & !cpuif_req_is_wr;
        decoded_reg_strb.DIGIT = cpuif_req_masked & (cpuif_addr == 9'h168) & cpuif_req_is_wr;
        is_external |= cpuif_req_masked & (cpuif_addr == 9'h168) & cpuif_req_is_wr;
        decoded_reg_strb.TAKEN = cpuif_req_masked & (cpuif_addr == 9'h16c) & cpuif_req_is_wr;
        is_external |= cpuif_req_masked & (cpuif_addr == 9'h16c) & cpuif_req_is_wr;
        for(int i0=0; i0<8; i0++) begin
            decoded_reg_strb.RESULT[i0] = cpuif_req_masked & (cpuif_addr == 9'h180 + (9)'(i0) * 9'h4) & !cpuif_req_is_wr;
        end
        decoded_reg_strb.ADDRESS = cpuif_req_masked & (cpuif_addr == 9'h1a0) & cpuif_req_is_wr;
        is_external |= cpuif_req_masked & (cpuif_addr == 9'h1a0) & cpuif_req_is_wr;
        decoded_reg_strb.DATA = cpuif_req_masked & (cpuif_addr == 9'h1a4);
        is_external |= cpuif_req_masked & (cpuif_addr == 9'h1a4);
        decoded_reg_strb.MESSAGE = cpuif_req_masked & (cpuif_addr == 9'h1a8) & cpuif_req_is_wr;
        is_external |= cpuif_req_masked & (cpuif_addr == 9'h1a8) & cpuif_req_is_wr;
        decoded_reg_strb.MESSAGE_END = cpuif_req_masked & (cpuif_addr == 9'h1ac) & cpuif_req_is_wr;
        is_external |= cpuif_req_masked & (cpuif_addr == 9'h1ac) & cpuif_req_is_wr;
        decoded_err = '0;
        decoded_req_is_external = is_external;
    end
    logic external_wr_ack;
    logic external_rd_ack;
    always_ff @(posedge clk or negedge arst_n) begin
        if(~arst_n) begin
            external_pending <= '0;
        end else begin
            if(decoded_req_is_external & ~external_wr_ack & ~external_rd_ack) external_pending <= '1;
            else if(external_wr_ack | external_rd_ack) external_pending <= '0;
            `ifndef SYNTHESIS
            `endif
        end
    end

    // Pass down signals to next stage
    assign decoded_addr = cpuif_addr;
    assign decoded_req = cpuif_req_masked;
    assign decoded_req_is_wr = cpuif_req_is_wr;
    assign decoded_wr_data = cpuif_wr_data;
    assign decoded_wr_biten = cpuif_wr_biten;

    //--------------------------------------------------------------------------
    // Field logic
    //--------------------------------------------------------------------------
    typedef struct {
        struct {
            struct {
                logic next;
                logic load_next;
            } DONE;
            struct {
                logic next;
                logic load_next;
            } ERROR;
            struct {
                logic next;
                logic load_next;
            } LISTENS;
        } EVENTS;
        struct {
            struct {
                logic next;
                logic load_next;
            } DONE;
            struct {
                logic next;
                logic load_next;
            } ERROR;
            struct {
                logic next;
                logic load_next;
            } LISTENS;
        } IRQ_ENABLE;
        struct {
            struct {
                logic next;
                logic load_next;
            } START;
        } ZEROISE;
        struct {
            struct {
                logic [3:0] next;
                logic load_next;
            } OP;
            struct {
                logic [2:0] next;
                logic load_next;
            } VARIANT;
            struct {
                logic [7:0] next;
                logic load_next;
            } INDEX;
            struct {
                logic [7:0] next;
                logic load_next;
            } START;
            struct {
                logic [7:0] next;
                logic load_next;
            } STOP;
        } COMMAND;
        struct {
            struct {
                logic [23:0] next;
                logic load_next;
            } VALUE;
        } NODE_INDEX;
        struct {
            struct {
                logic [4:0] next;
                logic load_next;
            } HEIGHT;
            struct {
                logic [1:0] next;
                logic load_next;
            } HASH;
        } SET;
        struct {
            struct {
                logic [25:0] next;
                logic load_next;
            } VALUE;
        } FIRST;
        struct {
            struct {
                logic [25:0] next;
                logic load_next;
            } VALUE;
        } END;
        struct {
            struct {
                logic next;
                logic load_next;
            } ROOT;
        } LOCK;
        struct {
            struct {
                logic next;
                logic load_next;
            } MESSAGE;
            struct {
                logic next;
                logic load_next;
            } VERIFY;
            struct {
                logic [29:0] next;
                logic load_next;
            } BYTES;
        } DMA;
        struct {
            struct {
                logic [1:0] next;
                logic load_next;
            } KIND;
            struct {
                logic [1:0] next;
                logic load_next;
            } SIZE;
            struct {
                logic [1:0] next;
                logic load_next;
            } WIDTH;
            struct {
                logic next;
                logic load_next;
            } FAST;
            struct {
                logic next;
                logic load_next;
            } LINKS;
        } SCHEME;
        struct {
            struct {
                logic [31:0] next;
                logic load_next;
            } VALUE;
        } LANE_IN;
    } field_combo_t;
    field_combo_t field_combo;

    typedef struct {
        struct {
            struct {
                logic value;
            } DONE;
            struct {
                logic value;
            } ERROR;
            struct {
                logic value;
            } LISTENS;
        } EVENTS;
        struct {
            struct {
                logic value;
            } DONE;
            struct {
                logic value;
            } ERROR;
            struct {
                logic value;
            } LISTENS;
        } IRQ_ENABLE;
        struct {
            struct {
                logic value;
            } START;
        } ZEROISE;
        struct {
            struct {
                logic [3:0] value;
            } OP;
            struct {
                logic [2:0] value;
            } VARIANT;
            struct {
                logic [7:0] value;
            } INDEX;
            struct {
                logic [7:0] value;
            } START;
            struct {
                logic [7:0] value;
            } STOP;
        } COMMAND;
        struct {
            struct {
                logic [23:0] value;
            } VALUE;
        } NODE_INDEX;
        struct {
            struct {
                logic [4:0] value;
            } HEIGHT;
            struct {
                logic [1:0] value;
            } HASH;
        } SET;
        struct {
            struct {
                logic [25:0] value;
            } VALUE;
        } FIRST;
        struct {
            struct {
                logic [25:0] value;
            } VALUE;
        } END;
        struct {
            struct {
                logic value;
            } ROOT;
        } LOCK;
        struct {
            struct {
                logic value;
            } MESSAGE;
            struct {
                logic value;
            } VERIFY;
            struct {
                logic [29:0] value;
            } BYTES;
        } DMA;
        struct {
            struct {
                logic [1:0] value;
            } KIND;
            struct {
                logic [1:0] value;
            } SIZE;
            struct {
                logic [1:0] value;
            } WIDTH;
            struct {
                logic value;
            } FAST;
            struct {
                logic value;
            } LINKS;
        } SCHEME;
        struct {
            struct {
                logic [31:0] value;
            } VALUE;
        } LANE_IN;
    } field_storage_t;
    field_storage_t field_storage;

    // Field: wlf_regs.EVENTS.DONE
    always_comb begin
        automatic logic [0:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.EVENTS.DONE.value;
        load_next_c = '0;
        if(hwif_in.EVENTS.DONE.hwset) begin // HW Set
            next_c = '1;
            load_next_c = '1;
        end else if(hwif_in.EVENTS.DONE.hwclr) begin // HW Clear
            next_c = '0;
            load_next_c = '1;
        end else if(decoded_reg_strb.EVENTS && decoded_req_is_wr) begin // SW write 1 clear
            next_c = field_storage.EVENTS.DONE.value & ~(decoded_wr_data[0:0] & decoded_wr_biten[0:0]);
            load_next_c = '1;
        end
        field_combo.EVENTS.DONE.next = next_c;
        field_combo.EVENTS.DONE.load_next = load_next_c;
    end
    always_ff @(posedge clk or negedge arst_n) begin
        if(~arst_n) begin
            field_storage.EVENTS.DONE.value <= 1'h0;
        end else begin
            if(field_combo.EVENTS.DONE.load_next) begin
                field_storage.EVENTS.DONE.value <= field_combo.EVENTS.DONE.next;
            end
        end
    end
    assign hwif_out.EVENTS.DONE.value = field_storage.EVENTS.DONE.value;
    // Field: wlf_regs.EVENTS.ERROR
    always_comb begin
        automatic logic [0:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.EVENTS.ERROR.value;
        load_next_c = '0;
        if(hwif_in.EVENTS.ERROR.hwset) begin // HW Set
            next_c = '1;
            load_next_c = '1;
        end else if(decoded_reg_strb.EVENTS && decoded_req_is_wr) begin // SW write 1 clear
            next_c = field_storage.EVENTS.ERROR.value & ~(decoded_wr_data[1:1] & decoded_wr_biten[1:1]);
            load_next_c = '1;
        end
        field_combo.EVENTS.ERROR.next = next_c;
        field_combo.EVENTS.ERROR.load_next = load_next_c;
    end
    always_ff @(posedge clk or negedge arst_n) begin
        if(~arst_n) begin
            field_storage.EVENTS.ERROR.value <= 1'h0;
        end else begin
            if(field_combo.EVENTS.ERROR.load_next) begin
                field_storage.EVENTS.ERROR.value <= field_combo.EVENTS.ERROR.next;
            end
        end
    end
    assign hwif_out.EVENTS.ERROR.value = field_storage.EVENTS.ERROR.value;
    // Field: wlf_regs.EVENTS.LISTENS
    always_comb begin
        automatic logic [0:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.EVENTS.LISTENS.value;
        load_next_c = '0;
        if(hwif_in.EVENTS.LISTENS.hwset) begin // HW Set
            next_c = '1;
            load_next_c = '1;
        end else if(hwif_in.EVENTS.LISTENS.hwclr) begin // HW Clear
            next_c = '0;
            load_next_c = '1;
        end else if(decoded_reg_strb.EVENTS && decoded_req_is_wr) begin // SW write 1 clear
            next_c = field_storage.EVENTS.LISTENS.value & ~(decoded_wr_data[2:2] & decoded_wr_biten[2:2]);
            load_next_c = '1;
        end
        field_combo.EVENTS.LISTENS.next = next_c;
        field_combo.EVENTS.LISTENS.load_next = load_next_c;
    end
    always_ff @(posedge clk or negedge arst_n) begin
        if(~arst_n) begin
            field_storage.EVENTS.LISTENS.value <= 1'h0;
        end else begin
            if(field_combo.EVENTS.LISTENS.load_next) begin
                field_storage.EVENTS.LISTENS.value <= field_combo.EVENTS.LISTENS.next;
            end
        end
    end
    assign hwif_out.EVENTS.LISTENS.value = field_storage.EVENTS.LISTENS.value;
    // Field: wlf_regs.IRQ_ENABLE.DONE
    always_comb begin
        automatic logic [0:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.IRQ_ENABLE.DONE.value;
        load_next_c = '0;
        if(decoded_reg_strb.IRQ_ENABLE && decoded_req_is_wr) begin // SW write
            next_c = (field_storage.IRQ_ENABLE.DONE.value & ~decoded_wr_biten[0:0]) | (decoded_wr_data[0:0] & decoded_wr_biten[0:0]);
            load_next_c = '1;
        end
        field_combo.IRQ_ENABLE.DONE.next = next_c;
        field_combo.IRQ_ENABLE.DONE.load_next = load_next_c;
    end
    always_ff @(posedge clk or negedge arst_n) begin
        if(~arst_n) begin
            field_storage.IRQ_ENABLE.DONE.value <= 1'h0;
        end else begin
            if(field_combo.IRQ_ENABLE.DONE.load_next) begin
                field_storage.IRQ_ENABLE.DONE.value <= field_combo.IRQ_ENABLE.DONE.next;
            end
        end
    end
    assign hwif_out.IRQ_ENABLE.DONE.value = field_storage.IRQ_ENABLE.DONE.value;
    // Field: wlf_regs.IRQ_ENABLE.ERROR
    always_comb begin
        automatic logic [0:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.IRQ_ENABLE.ERROR.value;
        load_next_c = '0;
        if(decoded_reg_strb.IRQ_ENABLE && decoded_req_is_wr) begin // SW write
            next_c = (field_storage.IRQ_ENABLE.ERROR.value & ~decoded_wr_biten[1:1]) | (decoded_wr_data[1:1] & decoded_wr_biten[1:1]);
            load_next_c = '1;
        end
        field_combo.IRQ_ENABLE.ERROR.next = next_c;
        field_combo.IRQ_ENABLE.ERROR.load_next = load_next_c;
    end
    always_ff @(posedge clk or negedge arst_n) begin
        if(~arst_n) begin
            field_storage.IRQ_ENABLE.ERROR.value <= 1'h0;
        end else begin
            if(field_combo.IRQ_ENABLE.ERROR.load_next) begin
                field_storage.IRQ_ENABLE.ERROR.value <= field_combo.IRQ_ENABLE.ERROR.next;
            end
        end
    end
    assign hwif_out.IRQ_ENABLE.ERROR.value = field_storage.IRQ_ENABLE.ERROR.value;
    // Field: wlf_regs.IRQ_ENABLE.LISTENS
    always_comb begin
        automatic logic [0:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.IRQ_ENABLE.LISTENS.value;
        load_next_c = '0;
        if(decoded_reg_strb.IRQ_ENABLE && decoded_req_is_wr && hwif_in.IRQ_ENABLE.LISTENS.swwe) begin // SW write
            next_c = (field_storage.IRQ_ENABLE.LISTENS.value & ~decoded_wr_biten[2:2]) | (decoded_wr_data[2:2] & decoded_wr_biten[2:2]);
            load_next_c = '1;
        end
        field_combo.IRQ_ENABLE.LISTENS.next = next_c;
        field_combo.IRQ_ENABLE.LISTENS.load_next = load_next_c;
    end
    always_ff @(posedge clk or negedge arst_n) begin
        if(~arst_n) begin
            field_storage.IRQ_ENABLE.LISTENS.value <= 1'h0;
        end else begin
            if(field_combo.IRQ_ENABLE.LISTENS.load_next) begin
                field_storage.IRQ_ENABLE.LISTENS.value <= field_combo.IRQ_ENABLE.LISTENS.next;
            end
        end
    end
    assign hwif_out.IRQ_ENABLE.LISTENS.value = field_storage.IRQ_ENABLE.LISTENS.value;
    // Field: wlf_regs.ZEROISE.START
    always_comb begin
        automatic logic [0:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.ZEROISE.START.value;
        load_next_c = '0;
        if(decoded_reg_strb.ZEROISE && decoded_req_is_wr) begin // SW write
            next_c = (field_storage.ZEROISE.START.value & ~decoded_wr_biten[0:0]) | (decoded_wr_data[0:0] & decoded_wr_biten[0:0]);
            load_next_c = '1;
        end else begin // singlepulse clears back to 0
            next_c = '0;
            load_next_c = '1;
        end
        field_combo.ZEROISE.START.next = next_c;
        field_combo.ZEROISE.START.load_next = load_next_c;
    end
    always_ff @(posedge clk or negedge arst_n) begin
        if(~arst_n) begin
            field_storage.ZEROISE.START.value <= 1'h0;
        end else begin
            if(field_combo.ZEROISE.START.load_next) begin
                field_storage.ZEROISE.START.value <= field_combo.ZEROISE.START.next;
            end
        end
    end
    assign hwif_out.ZEROISE.START.value = field_storage.ZEROISE.START.value;
    // Field: wlf_regs.COMMAND.OP
    always_comb begin
        automatic logic [3:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.COMMAND.OP.value;
        load_next_c = '0;
        if(decoded_reg_strb.COMMAND && decoded_req_is_wr) begin // SW write
            next_c = (field_storage.COMMAND.OP.value & ~decoded_wr_biten[3:0]) | (decoded_wr_data[3:0] & decoded_wr_biten[3:0]);
            load_next_c = '1;
        end
        field_combo.COMMAND.OP.next = next_c;
        field_combo.COMMAND.OP.load_next = load_next_c;
    end
    always_ff @(posedge clk) begin
        if(hwif_in.wipe) begin
            field_storage.COMMAND.OP.value <= 4'h0;
        end else begin
            if(field_combo.COMMAND.OP.load_next) begin
                field_storage.COMMAND.OP.value <= field_combo.COMMAND.OP.next;
            end
        end
    end
    assign hwif_out.COMMAND.OP.value = field_storage.COMMAND.OP.value;
    assign hwif_out.COMMAND.OP.swmod = decoded_reg_strb.COMMAND && decoded_req_is_wr && |(decoded_wr_biten[3:0]);
    // Field: wlf_regs.COMMAND.VARIANT
    always_comb begin
        automatic logic [2:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.COMMAND.VARIANT.value;
        load_next_c = '0;
        if(decoded_reg_strb.COMMAND && decoded_req_is_wr) begin // SW write
            next_c = (field_storage.COMMAND.VARIANT.value & ~decoded_wr_biten[6:4]) | (decoded_wr_data[6:4] & decoded_wr_biten[6:4]);
            load_next_c = '1;
        end
        field_combo.COMMAND.VARIANT.next = next_c;
        field_combo.COMMAND.VARIANT.load_next = load_next_c;
    end
    always_ff @(posedge clk) begin
        if(hwif_in.wipe) begin
            field_storage.COMMAND.VARIANT.value <= 3'h0;
        end else begin
            if(field_combo.COMMAND.VARIANT.load_next) begin
                field_storage.COMMAND.VARIANT.value <= field_combo.COMMAND.VARIANT.next;
            end
        end
    end
    assign hwif_out.COMMAND.VARIANT.value = field_storage.COMMAND.VARIANT.value;
    // Field: wlf_regs.COMMAND.INDEX
    always_comb begin
        automatic logic [7:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.COMMAND.INDEX.value;
        load_next_c = '0;
        if(decoded_reg_strb.COMMAND && decoded_req_is_wr) begin // SW write
            next_c = (field_storage.COMMAND.INDEX.value & ~decoded_wr_biten[15:8]) | (decoded_wr_data[15:8] & decoded_wr_biten[15:8]);
            load_next_c = '1;
        end
        field_combo.COMMAND.INDEX.next = next_c;
        field_combo.COMMAND.INDEX.load_next = load_next_c;
    end
    always_ff @(posedge clk) begin
        if(hwif_in.wipe) begin
            field_storage.COMMAND.INDEX.value <= 8'h0;
        end else begin
            if(field_combo.COMMAND.INDEX.load_next) begin
                field_storage.COMMAND.INDEX.value <= field_combo.COMMAND.INDEX.next;
            end
        end
    end
    assign hwif_out.COMMAND.INDEX.value = field_storage.COMMAND.INDEX.value;
    // Field: wlf_regs.COMMAND.START
    always_comb begin
        automatic logic [7:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.COMMAND.START.value;
        load_next_c = '0;
        if(decoded_reg_strb.COMMAND && decoded_req_is_wr) begin // SW write
            next_c = (field_storage.COMMAND.START.value & ~decoded_wr_biten[23:16]) | (decoded_wr_data[23:16] & decoded_wr_biten[23:16]);
            load_next_c = '1;
        end
        field_combo.COMMAND.START.next = next_c;
        field_combo.COMMAND.START.load_next = load_next_c;
    end
    always_ff @(posedge clk) begin
        if(hwif_in.wipe) begin
            field_storage.COMMAND.START.value <= 8'h0;
        end else begin
            if(field_combo.COMMAND.START.load_next) begin
                field_storage.COMMAND.START.value <= field_combo.COMMAND.START.next;
            end
        end
    end
    assign hwif_out.COMMAND.START.value = field_storage.COMMAND.START.value;
    // Field: wlf_regs.COMMAND.STOP
    always_comb begin
        automatic logic [7:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.COMMAND.STOP.value;
        load_next_c = '0;
        if(decoded_reg_strb.COMMAND && decoded_req_is_wr) begin // SW write
            next_c = (field_storage.COMMAND.STOP.value & ~decoded_wr_biten[31:24]) | (decoded_wr_data[31:24] & decoded_wr_biten[31:24]);
            load_next_c = '1;
        end
        field_combo.COMMAND.STOP.next = next_c;
        field_combo.COMMAND.STOP.load_next = load_next_c;
    end
    always_ff @(posedge clk) begin
        if(hwif_in.wipe) begin
            field_storage.COMMAND.STOP.value <= 8'h0;
        end else begin
            if(field_combo.COMMAND.STOP.load_next) begin
                field_storage.COMMAND.STOP.value <= field_combo.COMMAND.STOP.next;
            end
        end
    end
    assign hwif_out.COMMAND.STOP.value = field_storage.COMMAND.STOP.value;
    // External register: wlf_regs.LAYER

    assign hwif_out.LAYER.req = decoded_req_is_wr ? decoded_reg_strb.LAYER : '0;
    assign hwif_out.LAYER.req_is_wr = decoded_req_is_wr;
    assign hwif_out.LAYER.wr_data = decoded_wr_data;
    assign hwif_out.LAYER.wr_biten = decoded_wr_biten;
    // External register: wlf_regs.TREE_HIGH

    assign hwif_out.TREE_HIGH.req = decoded_req_is_wr ? decoded_reg_strb.TREE_HIGH : '0;
    assign hwif_out.TREE_HIGH.req_is_wr = decoded_req_is_wr;
    assign hwif_out.TREE_HIGH.wr_data = decoded_wr_data;
    assign hwif_out.TREE_HIGH.wr_biten = decoded_wr_biten;
    // External register: wlf_regs.TREE_LOW

    assign hwif_out.TREE_LOW.req = decoded_req_is_wr ? decoded_reg_strb.TREE_LOW : '0;
    assign hwif_out.TREE_LOW.req_is_wr = decoded_req_is_wr;
    assign hwif_out.TREE_LOW.wr_data = decoded_wr_data;
    assign hwif_out.TREE_LOW.wr_biten = decoded_wr_biten;
    // External register: wlf_regs.LEAF

    assign hwif_out.LEAF.req = decoded_req_is_wr ? decoded_reg_strb.LEAF : '0;
    assign hwif_out.LEAF.req_is_wr = decoded_req_is_wr;
    assign hwif_out.LEAF.wr_data = decoded_wr_data;
    assign hwif_out.LEAF.wr_biten = decoded_wr_biten;
    // Field: wlf_regs.NODE_INDEX.VALUE
    always_comb begin
        automatic logic [23:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.NODE_INDEX.VALUE.value;
        load_next_c = '0;
        if(decoded_reg_strb.NODE_INDEX && decoded_req_is_wr) begin // SW write
            next_c = (field_storage.NODE_INDEX.VALUE.value & ~decoded_wr_biten[23:0]) | (decoded_wr_data[23:0] & decoded_wr_biten[23:0]);
            load_next_c = '1;
        end
        field_combo.NODE_INDEX.VALUE.next = next_c;
        field_combo.NODE_INDEX.VALUE.load_next = load_next_c;
    end
    always_ff @(posedge clk) begin
        if(hwif_in.wipe) begin
            field_storage.NODE_INDEX.VALUE.value <= 24'h0;
        end else begin
            if(field_combo.NODE_INDEX.VALUE.load_next) begin
                field_storage.NODE_INDEX.VALUE.value <= field_combo.NODE_INDEX.VALUE.next;
            end
        end
    end
    assign hwif_out.NODE_INDEX.VALUE.value = field_storage.NODE_INDEX.VALUE.value;
    // Field: wlf_regs.SET.HEIGHT
    always_comb begin
        automatic logic [4:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.SET.HEIGHT.value;
        load_next_c = '0;
        if(decoded_reg_strb.SET && decoded_req_is_wr) begin // SW write
            next_c = (field_storage.SET.HEIGHT.value & ~decoded_wr_biten[4:0]) | (decoded_wr_data[4:0] & decoded_wr_biten[4:0]);
            load_next_c = '1;
        end
        field_combo.SET.HEIGHT.next = next_c;
        field_combo.SET.HEIGHT.load_next = load_next_c;
    end
    always_ff @(posedge clk) begin
        if(hwif_in.wipe) begin
            field_storage.SET.HEIGHT.value <= 5'h0;
        end else begin
            if(field_combo.SET.HEIGHT.load_next) begin
                field_storage.SET.HEIGHT.value <= field_combo.SET.HEIGHT.next;
            end
        end
    end
    assign hwif_out.SET.HEIGHT.value = field_storage.SET.HEIGHT.value;
    // Field: wlf_regs.SET.HASH
    always_comb begin
        automatic logic [1:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.SET.HASH.value;
        load_next_c = '0;
        if(decoded_reg_strb.SET && decoded_req_is_wr) begin // SW write
            next_c = (field_storage.SET.HASH.value & ~decoded_wr_biten[9:8]) | (decoded_wr_data[9:8] & decoded_wr_biten[9:8]);
            load_next_c = '1;
        end
        field_combo.SET.HASH.next = next_c;
        field_combo.SET.HASH.load_next = load_next_c;
    end
    always_ff @(posedge clk) begin
        if(hwif_in.wipe) begin
            field_storage.SET.HASH.value <= 2'h0;
        end else begin
            if(field_combo.SET.HASH.load_next) begin
                field_storage.SET.HASH.value <= field_combo.SET.HASH.next;
            end
        end
    end
    assign hwif_out.SET.HASH.value = field_storage.SET.HASH.value;
    // Field: wlf_regs.FIRST.VALUE
    always_comb begin
        automatic logic [25:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.FIRST.VALUE.value;
        load_next_c = '0;
        if(decoded_reg_strb.FIRST && decoded_req_is_wr) begin // SW write
            next_c = (field_storage.FIRST.VALUE.value & ~decoded_wr_biten[25:0]) | (decoded_wr_data[25:0] & decoded_wr_biten[25:0]);
            load_next_c = '1;
        end
        field_combo.FIRST.VALUE.next = next_c;
        field_combo.FIRST.VALUE.load_next = load_next_c;
    end
    always_ff @(posedge clk) begin
        if(hwif_in.wipe) begin
            field_storage.FIRST.VALUE.value <= 26'h0;
        end else begin
            if(field_combo.FIRST.VALUE.load_next) begin
                field_storage.FIRST.VALUE.value <= field_combo.FIRST.VALUE.next;
            end
        end
    end
    assign hwif_out.FIRST.VALUE.value = field_storage.FIRST.VALUE.value;
    // Field: wlf_regs.END.VALUE
    always_comb begin
        automatic logic [25:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.END.VALUE.value;
        load_next_c = '0;
        if(decoded_reg_strb.END && decoded_req_is_wr) begin // SW write
            next_c = (field_storage.END.VALUE.value & ~decoded_wr_biten[25:0]) | (decoded_wr_data[25:0] & decoded_wr_biten[25:0]);
            load_next_c = '1;
        end
        field_combo.END.VALUE.next = next_c;
        field_combo.END.VALUE.load_next = load_next_c;
    end
    always_ff @(posedge clk) begin
        if(hwif_in.wipe) begin
            field_storage.END.VALUE.value <= 26'h0;
        end else begin
            if(field_combo.END.VALUE.load_next) begin
                field_storage.END.VALUE.value <= field_combo.END.VALUE.next;
            end
        end
    end
    assign hwif_out.END.VALUE.value = field_storage.END.VALUE.value;
    // Field: wlf_regs.LOCK.ROOT
    always_comb begin
        automatic logic [0:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.LOCK.ROOT.value;
        load_next_c = '0;
        if(decoded_reg_strb.LOCK && decoded_req_is_wr && hwif_in.LOCK.ROOT.swwe) begin // SW write 1 set
            next_c = field_storage.LOCK.ROOT.value | (decoded_wr_data[0:0] & decoded_wr_biten[0:0]);
            load_next_c = '1;
        end
        field_combo.LOCK.ROOT.next = next_c;
        field_combo.LOCK.ROOT.load_next = load_next_c;
    end
    always_ff @(posedge clk or negedge arst_n) begin
        if(~arst_n) begin
            field_storage.LOCK.ROOT.value <= 1'h0;
        end else begin
            if(field_combo.LOCK.ROOT.load_next) begin
                field_storage.LOCK.ROOT.value <= field_combo.LOCK.ROOT.next;
            end
        end
    end
    assign hwif_out.LOCK.ROOT.value = field_storage.LOCK.ROOT.value;
    // Field: wlf_regs.DMA.MESSAGE
    always_comb begin
        automatic logic [0:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.DMA.MESSAGE.value;
        load_next_c = '0;
        if(decoded_reg_strb.DMA && decoded_req_is_wr) begin // SW write
            next_c = (field_storage.DMA.MESSAGE.value & ~decoded_wr_biten[0:0]) | (decoded_wr_data[0:0] & decoded_wr_biten[0:0]);
            load_next_c = '1;
        end else begin // singlepulse clears back to 0
            next_c = '0;
            load_next_c = '1;
        end
        field_combo.DMA.MESSAGE.next = next_c;
        field_combo.DMA.MESSAGE.load_next = load_next_c;
    end
    always_ff @(posedge clk or negedge arst_n) begin
        if(~arst_n) begin
            field_storage.DMA.MESSAGE.value <= 1'h0;
        end else begin
            if(field_combo.DMA.MESSAGE.load_next) begin
                field_storage.DMA.MESSAGE.value <= field_combo.DMA.MESSAGE.next;
            end
        end
    end
    assign hwif_out.DMA.MESSAGE.value = field_storage.DMA.MESSAGE.value;
    // Field: wlf_regs.DMA.VERIFY
    always_comb begin
        automatic logic [0:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.DMA.VERIFY.value;
        load_next_c = '0;
        if(decoded_reg_strb.DMA && decoded_req_is_wr) begin // SW write
            next_c = (field_storage.DMA.VERIFY.value & ~decoded_wr_biten[1:1]) | (decoded_wr_data[1:1] & decoded_wr_biten[1:1]);
            load_next_c = '1;
        end else begin // singlepulse clears back to 0
            next_c = '0;
            load_next_c = '1;
        end
        field_combo.DMA.VERIFY.next = next_c;
        field_combo.DMA.VERIFY.load_next = load_next_c;
    end
    always_ff @(posedge clk or negedge arst_n) begin
        if(~arst_n) begin
            field_storage.DMA.VERIFY.value <= 1'h0;
        end else begin
            if(field_combo.DMA.VERIFY.load_next) begin
                field_storage.DMA.VERIFY.value <= field_combo.DMA.VERIFY.next;
            end
        end
    end
    assign hwif_out.DMA.VERIFY.value = field_storage.DMA.VERIFY.value;
    // Field: wlf_regs.DMA.BYTES
    always_comb begin
        automatic logic [29:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.DMA.BYTES.value;
        load_next_c = '0;
        if(decoded_reg_strb.DMA && decoded_req_is_wr) begin // SW write
            next_c = (field_storage.DMA.BYTES.value & ~decoded_wr_biten[31:2]) | (decoded_wr_data[31:2] & decoded_wr_biten[31:2]);
            load_next_c = '1;
        end
        field_combo.DMA.BYTES.next = next_c;
        field_combo.DMA.BYTES.load_next = load_next_c;
    end
    always_ff @(posedge clk or negedge arst_n) begin
        if(~arst_n) begin
            field_storage.DMA.BYTES.value <= 30'h0;
        end else begin
            if(field_combo.DMA.BYTES.load_next) begin
                field_storage.DMA.BYTES.value <= field_combo.DMA.BYTES.next;
            end
        end
    end
    assign hwif_out.DMA.BYTES.value = field_storage.DMA.BYTES.value;
    // Field: wlf_regs.SCHEME.KIND
    always_comb begin
        automatic logic [1:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.SCHEME.KIND.value;
        load_next_c = '0;
        if(decoded_reg_strb.SCHEME && decoded_req_is_wr) begin // SW write
            next_c = (field_storage.SCHEME.KIND.value & ~decoded_wr_biten[1:0]) | (decoded_wr_data[1:0] & decoded_wr_biten[1:0]);
            load_next_c = '1;
        end
        field_combo.SCHEME.KIND.next = next_c;
        field_combo.SCHEME.KIND.load_next = load_next_c;
    end
    always_ff @(posedge clk) begin
        if(hwif_in.wipe) begin
            field_storage.SCHEME.KIND.value <= 2'h0;
        end else begin
            if(field_combo.SCHEME.KIND.load_next) begin
                field_storage.SCHEME.KIND.value <= field_combo.SCHEME.KIND.next;
            end
        end
    end
    assign hwif_out.SCHEME.KIND.value = field_storage.SCHEME.KIND.value;
    assign hwif_out.SCHEME.KIND.swmod = decoded_reg_strb.SCHEME && decoded_req_is_wr && |(decoded_wr_biten[1:0]);
    // Field: wlf_regs.SCHEME.SIZE
    always_comb begin
        automatic logic [1:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.SCHEME.SIZE.value;
        load_next_c = '0;
        if(decoded_reg_strb.SCHEME && decoded_req_is_wr) begin // SW write
            next_c = (field_storage.SCHEME.SIZE.value & ~decoded_wr_biten[5:4]) | (decoded_wr_data[5:4] & decoded_wr_biten[5:4]);
            load_next_c = '1;
        end
        field_combo.SCHEME.SIZE.next = next_c;
        field_combo.SCHEME.SIZE.load_next = load_next_c;
    end
    always_ff @(posedge clk) begin
        if(hwif_in.wipe) begin
            field_storage.SCHEME.SIZE.value <= 2'h0;
        end else begin
            if(field_combo.SCHEME.SIZE.load_next) begin
                field_storage.SCHEME.SIZE.value <= field_combo.SCHEME.SIZE.next;
            end
        end
    end
    assign hwif_out.SCHEME.SIZE.value = field_storage.SCHEME.SIZE.value;
    // Field: wlf_regs.SCHEME.WIDTH
    always_comb begin
        automatic logic [1:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.SCHEME.WIDTH.value;
        load_next_c = '0;
        if(decoded_reg_strb.SCHEME && decoded_req_is_wr) begin // SW write
            next_c = (field_storage.SCHEME.WIDTH.value & ~decoded_wr_biten[9:8]) | (decoded_wr_data[9:8] & decoded_wr_biten[9:8]);
            load_next_c = '1;
        end
        field_combo.SCHEME.WIDTH.next = next_c;
        field_combo.SCHEME.WIDTH.load_next = load_next_c;
    end
    always_ff @(posedge clk) begin
        if(hwif_in.wipe) begin
            field_storage.SCHEME.WIDTH.value <= 2'h0;
        end else begin
            if(field_combo.SCHEME.WIDTH.load_next) begin
                field_storage.SCHEME.WIDTH.value <= field_combo.SCHEME.WIDTH.next;
            end
        end
    end
    assign hwif_out.SCHEME.WIDTH.value = field_storage.SCHEME.WIDTH.value;
    // Field: wlf_regs.SCHEME.FAST
    always_comb begin
        automatic logic [0:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.SCHEME.FAST.value;
        load_next_c = '0;
        if(decoded_reg_strb.SCHEME && decoded_req_is_wr) begin // SW write
            next_c = (field_storage.SCHEME.FAST.value & ~decoded_wr_biten[12:12]) | (decoded_wr_data[12:12] & decoded_wr_biten[12:12]);
            load_next_c = '1;
        end
        field_combo.SCHEME.FAST.next = next_c;
        field_combo.SCHEME.FAST.load_next = load_next_c;
    end
    always_ff @(posedge clk) begin
        if(hwif_in.wipe) begin
            field_storage.SCHEME.FAST.value <= 1'h0;
        end else begin
            if(field_combo.SCHEME.FAST.load_next) begin
                field_storage.SCHEME.FAST.value <= field_combo.SCHEME.FAST.next;
            end
        end
    end
    assign hwif_out.SCHEME.FAST.value = field_storage.SCHEME.FAST.value;
    // Field: wlf_regs.SCHEME.LINKS
    always_comb begin
        automatic logic [0:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.SCHEME.LINKS.value;
        load_next_c = '0;
        if(decoded_reg_strb.SCHEME && decoded_req_is_wr) begin // SW write
            next_c = (field_storage.SCHEME.LINKS.value & ~decoded_wr_biten[13:13]) | (decoded_wr_data[13:13] & decoded_wr_biten[13:13]);
            load_next_c = '1;
        end
        field_combo.SCHEME.LINKS.next = next_c;
        field_combo.SCHEME.LINKS.load_next = load_next_c;
    end
    always_ff @(posedge clk) begin
        if(hwif_in.wipe) begin
            field_storage.SCHEME.LINKS.value <= 1'h0;
        end else begin
            if(field_combo.SCHEME.LINKS.load_next) begin
                field_storage.SCHEME.LINKS.value <= field_combo.SCHEME.LINKS.next;
            end
        end
    end
    assign hwif_out.SCHEME.LINKS.value = field_storage.SCHEME.LINKS.value;
    for(genvar i0=0; i0<8; i0++) begin
        // External register: wlf_regs.PUB_SEED[]

        assign hwif_out.PUB_SEED[i0].req = decoded_req_is_wr ? decoded_reg_strb.PUB_SEED[i0] : '0;
        assign hwif_out.PUB_SEED[i0].req_is_wr = decoded_req_is_wr;
        assign hwif_out.PUB_SEED[i0].wr_data = decoded_wr_data;
        assign hwif_out.PUB_SEED[i0].wr_biten = decoded_wr_biten;
    end
    for(genvar i0=0; i0<8; i0++) begin
        // External register: wlf_regs.SK_SEED[]

        assign hwif_out.SK_SEED[i0].req = decoded_req_is_wr ? decoded_reg_strb.SK_SEED[i0] : '0;
        assign hwif_out.SK_SEED[i0].req_is_wr = decoded_req_is_wr;
        assign hwif_out.SK_SEED[i0].wr_data = decoded_wr_data;
        assign hwif_out.SK_SEED[i0].wr_biten = decoded_wr_biten;
    end
    for(genvar i0=0; i0<8; i0++) begin
        // External register: wlf_regs.KEY[]

        assign hwif_out.KEY[i0].req = decoded_req_is_wr ? decoded_reg_strb.KEY[i0] : '0;
        assign hwif_out.KEY[i0].req_is_wr = decoded_req_is_wr;
        assign hwif_out.KEY[i0].wr_data = decoded_wr_data;
        assign hwif_out.KEY[i0].wr_biten = decoded_wr_biten;
    end
    for(genvar i0=0; i0<8; i0++) begin
        // External register: wlf_regs.LEFT[]

        assign hwif_out.LEFT[i0].req = decoded_req_is_wr ? decoded_reg_strb.LEFT[i0] : '0;
        assign hwif_out.LEFT[i0].req_is_wr = decoded_req_is_wr;
        assign hwif_out.LEFT[i0].wr_data = decoded_wr_data;
        assign hwif_out.LEFT[i0].wr_biten = decoded_wr_biten;
    end
    for(genvar i0=0; i0<8; i0++) begin
        // External register: wlf_regs.RIGHT[]

        assign hwif_out.RIGHT[i0].req = decoded_req_is_wr ? decoded_reg_strb.RIGHT[i0] : '0;
        assign hwif_out.RIGHT[i0].req_is_wr = decoded_req_is_wr;
        assign hwif_out.RIGHT[i0].wr_data = decoded_wr_data;
        assign hwif_out.RIGHT[i0].wr_biten = decoded_wr_biten;
    end
    // Field: wlf_regs.LANE_IN.VALUE
    always_comb begin
        automatic logic [31:0] next_c;
        automatic logic load_next_c;
        next_c = field_storage.LANE_IN.VALUE.value;
        load_next_c = '0;
        if(decoded_reg_strb.LANE_IN && decoded_req_is_wr) begin // SW write
            next_c = (field_storage.LANE_IN.VALUE.value & ~decoded_wr_biten[31:0]) | (decoded_wr_data[31:0] & decoded_wr_biten[31:0]);
            load_next_c = '1;
        end
        field_combo.LANE_IN.VALUE.next = next_c;
        field_combo.LANE_IN.VALUE.load_next = load_next_c;
    end
    always_ff @(posedge clk or negedge arst_n) begin
        if(~arst_n) begin
            field_storage.LANE_IN.VALUE.value <= 32'h0;
        end else begin
            if(field_combo.LANE_IN.VALUE.load_next) begin
                field_storage.LANE_IN.VALUE.value <= field_combo.LANE_IN.VALUE.next;
            end
        end
    end
    assign hwif_out.LANE_IN.VALUE.value = field_storage.LANE_IN.VALUE.value;
    // External register: wlf_regs.DIGIT

    assign hwif_out.DIGIT.req = decoded_req_is_wr ? decoded_reg_strb.DIGIT : '0;
    assign hwif_out.DIGIT.req_is_wr = decoded_req_is_wr;
    assign hwif_out.DIGIT.wr_data = decoded_wr_data;
    assign hwif_out.DIGIT.wr_biten = decoded_wr_biten;
    // External register: wlf_regs.TAKEN

    assign hwif_out.TAKEN.req = decoded_req_is_wr ? decoded_reg_strb.TAKEN : '0;
    assign hwif_out.TAKEN.req_is_wr = decoded_req_is_wr;
    assign hwif_out.TAKEN.wr_data = decoded_wr_data;
    assign hwif_out.TAKEN.wr_biten = decoded_wr_biten;
    // External register: wlf_regs.ADDRESS

    assign hwif_out.ADDRESS.req = decoded_req_is_wr ? decoded_reg_strb.ADDRESS : '0;
    assign hwif_out.ADDRESS.req_is_wr = decoded_req_is_wr;
    assign hwif_out.ADDRESS.wr_data = decoded_wr_data;
    assign hwif_out.ADDRESS.wr_biten = decoded_wr_biten;
    // External register: wlf_regs.DATA
    assign hwif_out.DATA.req = decoded_reg_strb.DATA;
    assign hwif_out.DATA.req_is_wr = decoded_req_is_wr;
    assign hwif_out.DATA.wr_data = decoded_wr_data;
    assign hwif_out.DATA.wr_biten = decoded_wr_biten;
    // External register: wlf_regs.MESSAGE

    assign hwif_out.MESSAGE.req = decoded_req_is_wr ? decoded_reg_strb.MESSAGE : '0;
    assign hwif_out.MESSAGE.req_is_wr = decoded_req_is_wr;
    assign hwif_out.MESSAGE.wr_data = decoded_wr_data;
    assign hwif_out.MESSAGE.wr_biten = decoded_wr_biten;
    // External register: wlf_regs.MESSAGE_END

    assign hwif_out.MESSAGE_END.req = decoded_req_is_wr ? decoded_reg_strb.MESSAGE_END : '0;
    assign hwif_out.MESSAGE_END.req_is_wr = decoded_req_is_wr;
    assign hwif_out.MESSAGE_END.wr_data = decoded_wr_data;
    assign hwif_out.MESSAGE_END.wr_biten = decoded_wr_biten;

    //--------------------------------------------------------------------------
    // Write response
    //--------------------------------------------------------------------------
    always_comb begin
        automatic logic wr_ack;
        wr_ack = '0;
        wr_ack |= hwif_in.LAYER.wr_ack;
        wr_ack |= hwif_in.TREE_HIGH.wr_ack;
        wr_ack |= hwif_in.TREE_LOW.wr_ack;
        wr_ack |= hwif_in.LEAF.wr_ack;
        for(int i0=0; i0<8; i0++) begin
            wr_ack |= hwif_in.PUB_SEED[i0].wr_ack;
        end
        for(int i0=0; i0<8; i0++) begin
            wr_ack |= hwif_in.SK_SEED[i0].wr_ack;
        end
        for(int i0=0; i0<8; i0++) begin
            wr_ack |= hwif_in.KEY[i0].wr_ack;
        end
        for(int i0=0; i0<8; i0++) begin
            wr_ack |= hwif_in.LEFT[i0].wr_ack;
        end
        for(int i0=0; i0<8; i0++) begin
            wr_ack |= hwif_in.RIGHT[i0].wr_ack;
        end
        wr_ack |= hwif_in.DIGIT.wr_ack;
        wr_ack |= hwif_in.TAKEN.wr_ack;
        wr_ack |= hwif_in.ADDRESS.wr_ack;
        wr_ack |= hwif_in.DATA.wr_ack;
        wr_ack |= hwif_in.MESSAGE.wr_ack;
        wr_ack |= hwif_in.MESSAGE_END.wr_ack;
        external_wr_ack = wr_ack;
    end
    assign cpuif_wr_ack = external_wr_ack | (decoded_req & decoded_req_is_wr & ~decoded_req_is_external);
    // Writes are always granted with no error response
    assign cpuif_wr_err = '0;

    //--------------------------------------------------------------------------
    // Readback
    //--------------------------------------------------------------------------
    logic readback_external_rd_ack_c;
    always_comb begin
        automatic logic rd_ack;
        rd_ack = '0;
        rd_ack |= hwif_in.DATA.rd_ack;
        readback_external_rd_ack_c = rd_ack;
    end

    logic readback_external_rd_ack;

    assign readback_external_rd_ack = readback_external_rd_ack_c;

    logic [8:0] rd_mux_addr;
    logic [8:0] pending_rd_addr;
    // Hold read mux address to guarantee it is stable throughout any external accesses
    always_ff @(posedge clk or negedge arst_n) begin
        if(~arst_n) begin
            pending_rd_addr <= '0;
        end else begin
            if(decoded_req) pending_rd_addr <= decoded_addr;
        end
    end
    assign rd_mux_addr = decoded_req ? decoded_addr : pending_rd_addr;

    logic readback_err;
    logic readback_done;
    logic [31:0] readback_data;
    always_comb begin
        automatic logic [31:0] readback_data_var;
        readback_data_var = '0;
        if(rd_mux_addr == 9'h0) begin
            readback_data_var[31:0] = 32'h574c4631;
        end
        if(rd_mux_addr == 9'h4) begin
            readback_data_var[2:0] = hwif_in.FEATURES.LEVEL.next;
            readback_data_var[4] = hwif_in.FEATURES.CACHED.next;
            readback_data_var[5] = hwif_in.FEATURES.PIPELINED.next;
            readback_data_var[6] = hwif_in.FEATURES.DMA.next;
            readback_data_var[7] = hwif_in.FEATURES.DIGEST.next;
            readback_data_var[11:8] = hwif_in.FEATURES.LOG_W.next;
            readback_data_var[13:12] = hwif_in.FEATURES.HASH.next;
            readback_data_var[14] = hwif_in.FEATURES.PARITY.next;
        end
        if(rd_mux_addr == 9'h8) begin
            readback_data_var[0] = hwif_in.STATUS.BUSY.next;
            readback_data_var[1] = hwif_in.STATUS.HAS_PUB_SEED.next;
            readback_data_var[2] = hwif_in.STATUS.HAS_SK_SEED.next;
            readback_data_var[7:4] = hwif_in.STATUS.CAUSE.next;
            readback_data_var[8] = hwif_in.STATUS.LISTENS.next;
            readback_data_var[9] = hwif_in.STATUS.GUARDED.next;
            readback_data_var[10] = hwif_in.STATUS.DMA.next;
            readback_data_var[11] = hwif_in.STATUS.WANTS_DIGIT.next;
            readback_data_var[12] = hwif_in.STATUS.HAS_CHAIN.next;
            readback_data_var[13] = hwif_in.STATUS.WANTS_VALUE.next;
        end
        if(rd_mux_addr == 9'hc) begin
            readback_data_var[0] = field_storage.EVENTS.DONE.value;
            readback_data_var[1] = field_storage.EVENTS.ERROR.value;
            readback_data_var[2] = field_storage.EVENTS.LISTENS.value;
        end
        if(rd_mux_addr == 9'h10) begin
            readback_data_var[0] = field_storage.IRQ_ENABLE.DONE.value;
            readback_data_var[1] = field_storage.IRQ_ENABLE.ERROR.value;
            readback_data_var[2] = field_storage.IRQ_ENABLE.LISTENS.value;
        end
        if(rd_mux_addr == 9'h18) begin
            readback_data_var[0] = hwif_in.SCHEMES.XMSS.next;
            readback_data_var[1] = hwif_in.SCHEMES.LMS.next;
            readback_data_var[2] = hwif_in.SCHEMES.SLH_DSA.next;
        end
        if(rd_mux_addr == 9'h64) begin
            readback_data_var[31:0] = hwif_in.NEXT.VALUE.next;
        end
        if(rd_mux_addr == 9'h68) begin
            readback_data_var[31:0] = hwif_in.VERDICT.VALUE.next;
        end
        if(rd_mux_addr == 9'h6c) begin
            readback_data_var[31:0] = hwif_in.PROGRESS.VALUE.next;
        end
        if(rd_mux_addr == 9'h70) begin
            readback_data_var[4:0] = hwif_in.CORE.HEIGHT.next;
            readback_data_var[5] = hwif_in.CORE.KEYGEN.next;
            readback_data_var[6] = hwif_in.CORE.SIGN.next;
            readback_data_var[7] = hwif_in.CORE.VERIFY.next;
            readback_data_var[15:8] = hwif_in.CORE.CORES.next;
            readback_data_var[23:16] = hwif_in.CORE.CHAINS.next;
            readback_data_var[28:24] = hwif_in.CORE.DROPPED.next;
        end
        if(rd_mux_addr == 9'h74) begin
            readback_data_var[0] = field_storage.LOCK.ROOT.value;
        end
        if(rd_mux_addr == 9'h164) begin
            readback_data_var[31:0] = 32'h0;
        end
        for(int i0=0; i0<8; i0++) begin
            if(rd_mux_addr == 9'h180 + (9)'(i0) * 9'h4) begin
                readback_data_var[31:0] = hwif_in.RESULT[i0].VALUE.next;
            end
        end
        if(rd_mux_addr == 9'h1a4) begin
            readback_data_var = hwif_in.DATA.rd_data;
        end
        readback_data = readback_data_var;
        readback_done = decoded_req & ~decoded_req_is_wr & ~decoded_req_is_external;
        readback_err = '0;
    end

    assign external_rd_ack = readback_external_rd_ack;
    assign cpuif_rd_ack = readback_done | readback_external_rd_ack;
    assign cpuif_rd_data = readback_data;
    assign cpuif_rd_err = readback_err;
endmodule
/* verilator lint_on GENUNNAMED */
/* verilator lint_on MULTIDRIVEN */
/* verilator lint_on UNUSEDSIGNAL */
/* verilator lint_on UNUSEDPARAM */
/* verilator lint_on WIDTHEXPAND */
/* verilator lint_on WIDTHTRUNC */
