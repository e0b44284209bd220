use cbcc_ir::*;
use cbcc_source::Location;

use super::{assembly, graph, partition, split};

const LARGE: usize = 500;

fn function(module: &mut Module, linkage: Linkage, size: usize, callees: &[GlobalId]) -> GlobalId {
    let signature = Signature::default();
    let mut body = Function::new(&signature, Role::Plain, Location::NOWHERE);
    let entry = body.new_block("entry");
    body.layout.push(entry);
    for _ in 0..size {
        body.push(entry, Op::SaveStack, Site::NOWHERE);
    }
    for &callee in callees {
        let call = Call { callee: Operand::Global(callee), signature: signature.clone(), fixed: 0, arguments: vec![] };
        body.push(entry, Op::Call(Box::new(call)), Site::NOWHERE);
    }
    let routine = Routine { signature, attributes: Attributes::default(), body: Some(body) };
    add(module, linkage, Item::Routine(Box::new(routine)))
}

fn add(module: &mut Module, linkage: Linkage, item: Item) -> GlobalId {
    module.globals.push(Global::new(format!("g{}", module.globals.len()), linkage, item))
}

fn table(module: &mut Module, base: Anchor) -> GlobalId {
    let contents = Some(vec![(0, Piece::Address { base, offset: 0 })]);
    let data = Data { size: 8, align: Align::WORD, is_constant: true, thread_local: None, contents, debug: None };
    add(module, Linkage::Internal, Item::Data(Box::new(data)))
}

fn add_assembly(module: &mut Module, id: GlobalId, template: &str) {
    let (template, constraints) = (template.into(), String::new());
    let assembly = Assembly { template, constraints, arguments: vec![], results: vec![], is_volatile: true };
    let body = module.globals[id].body_mut().unwrap();
    body.push(body.entry(), Op::Assembly(Box::new(assembly)), Site::NOWHERE);
}

fn homes(parts: &[Part], id: GlobalId) -> Vec<usize> {
    (0..parts.len()).filter(|&index| parts[index].definitions.contains(&id)).collect()
}

fn two_callers(module: &mut Module, callees: &[GlobalId]) -> [GlobalId; 2] {
    [(); 2].map(|()| function(module, Linkage::External, 10 * LARGE, callees))
}

#[test]
fn a_small_module_stays_whole() {
    let mut module = Module::default();
    function(&mut module, Linkage::External, LARGE, &[]);
    function(&mut module, Linkage::External, LARGE, &[]);
    assert_eq!(partition(&module, true), [Part::whole(&module)]);
}

#[test]
fn a_large_module_splits_evenly_and_every_reference_resolves() {
    let (mut module, mut ids, mut seed) = (Module::default(), Vec::new(), 1u64);
    let mut random = |below: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) as usize % below
    };
    for index in 0..2000 {
        let callees: Vec<_> = (0..random(4).min(index)).map(|_| ids[random(index)]).collect();
        let linkage = if random(4) == 0 { Linkage::External } else { Linkage::Internal };
        ids.push(function(&mut module, linkage, random(300), &callees));
        if random(20) == 0 {
            ids[index] = table(&mut module, Anchor::Global(ids[index]));
        }
    }
    for optimises in [false, true] {
        let parts = partition(&module, optimises);
        let weight = |part: &Part| part.definitions.iter().map(|&id| graph::weight(&module.globals[id])).sum::<usize>();
        assert_eq!(parts.len(), 8);
        assert!(parts.is_sorted_by_key(|part| std::cmp::Reverse(weight(part))));
        assert!(weight(&parts[0]) < weight(&parts[7]) * 5 / 4);
        for part in &parts {
            for &id in part.definitions.iter().chain(&part.copies) {
                module.globals[id].each_reference(|target| {
                    let is_shared = parts.iter().any(|other| other.shared.contains(&target));
                    assert!(part.definitions.contains(&target) || is_shared || !module.globals[target].is_local());
                });
            }
            assert!(part.shared.iter().all(|&id| homes(&parts, id).len() == 1));
        }
        assert!(module.globals.iter().all(|(id, global)| global.is_local() || homes(&parts, id).len() == 1));
    }
}

#[test]
fn a_function_with_one_caller_stays_beside_it() {
    let mut module = Module::default();
    let callees = [(); 4].map(|()| function(&mut module, Linkage::Internal, LARGE, &[]));
    let callers = callees.map(|callee| function(&mut module, Linkage::External, LARGE, &[callee]));
    let parts = split(&module, true, 2);
    assert_eq!(parts.len(), 2);
    assert_eq!(callers.map(|id| homes(&parts, id)), callees.map(|id| homes(&parts, id)));
    assert!(parts.iter().all(|part| part.shared.is_empty()));
}

#[test]
fn a_small_callee_is_repeated_only_if_its_address_is_not_taken() {
    let mut module = Module::default();
    let [called, stored] = [(); 2].map(|()| function(&mut module, Linkage::Internal, 1, &[]));
    table(&mut module, Anchor::Global(stored));
    two_callers(&mut module, &[called, stored]);
    let parts = split(&module, true, 2);
    assert_eq!(homes(&parts, called), [0, 1]);
    let [home] = homes(&parts, stored)[..] else { panic!("it has one address") };
    assert_eq!((&parts[home].shared, &parts[1 - home].copies), (&vec![stored], &vec![stored]));
}

#[test]
fn a_small_callee_that_takes_in_a_large_one_is_not_repeated() {
    let mut module = Module::default();
    let large = function(&mut module, Linkage::Internal, LARGE, &[]);
    let wrapper = function(&mut module, Linkage::Internal, 1, &[large]);
    two_callers(&mut module, &[wrapper]);
    let parts = split(&module, true, 2);
    assert_eq!(homes(&parts, wrapper), homes(&parts, large));
    assert!(parts.len() == 2 && parts.iter().all(|part| part.copies.is_empty()));
}

#[test]
fn labels_and_aliases_stay_with_their_functions() {
    let mut module = Module::default();
    for id in two_callers(&mut module, &[]) {
        let entry = module.globals[id].body().unwrap().entry();
        let followers =
            [table(&mut module, Anchor::Label(id, entry)), add(&mut module, Linkage::Weak, Item::Alias(id))];
        let parts = split(&module, true, 2);
        assert_eq!(parts.len(), 2);
        assert!(followers.iter().all(|&follower| homes(&parts, follower) == homes(&parts, id)));
    }
}

#[test]
fn assembly_keeps_what_it_names_in_reach() {
    let mut module = Module::default();
    let named = function(&mut module, Linkage::Internal, LARGE, &[]);
    let [first, second] = two_callers(&mut module, &[]);
    add_assembly(&mut module, first, "call g0");
    assert_eq!(Part::shared_symbols(&split(&module, true, 2), &module), [&module.globals[named].name]);
    add_assembly(&mut module, second, "landing: nop");
    assert_eq!(split(&module, true, 2).len(), 1);
}

#[test]
fn definitions_in_assembly_are_recognised() {
    for template in ["", "lock; incl $0", "1: jmp 1b", "movq %fs:0, $0", ".Lx${:uid}: .byte 0x90", ".cfi_undefined rip"]
    {
        assert!(assembly::is_self_contained(template.as_bytes()), "{template}");
    }
    for template in ["nop\nhere : nop", "1: there:", ".macro m", "nop; .set x, 1", "x = 1", "/* */ x:"] {
        assert!(!assembly::is_self_contained(template.as_bytes()), "{template}");
    }
}
